package testexec

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

func (m *interpreter) callNode(f *frame, n *mir.Node) {
	args := make([]value, len(n.Args))
	for i, arg := range n.Args {
		args[i] = f.value(arg)
	}
	at := f.at(n)
	call := func() {
		if n.Name == "" {
			f.tuples[n] = m.call(args[0], args[1:], at)
		} else {
			f.tuples[n] = m.callNamed(n, f, args, at)
		}
	}
	switch n.Op {
	case mir.Defer:
		m.register(f.defers, call)
	case mir.Go:
		m.goroutine(false, call)
	default:
		call()
	}
}

// goroutine runs code at once, up to its end, as the quickest goroutine would.
func (m *interpreter) goroutine(grouped bool, code func()) {
	changed := m.mode
	changed.async, changed.grouped, changed.behind = true, grouped, nil
	before := m.state
	if m.in(changed, func() { m.withBlockedPaths(code) }); m.state == nil {
		m.state = before
	}
}

// withBlockedPaths runs code, and goes on with what it has done even where it never returns.
func (m *interpreter) withBlockedPaths(code func()) {
	blocked, live := m.blocked, m.state.get(liveCell)
	m.blocked = nil
	code()
	m.state, m.blocked = m.state.join(m.blocked), blocked
	m.set(liveCell, live)
}

// either runs one of several alternatives, and joins their states and results.
func (m *interpreter) either(choices value, one func(*object) []value) (results []value) {
	before, after := m.state, (*state)(nil)
	for _, choice := range choices {
		m.state = before
		for i, result := range one(choice) {
			if i == len(results) {
				results = append(results, nil)
			}
			results[i] = results[i].union(result)
		}
		after = after.join(m.state)
	}
	m.state = after
	return results
}

// call calls a function value.
func (m *interpreter) call(fn value, args []value, at *Trace) []value {
	return m.either(fn.unboxed(), func(t *object) []value {
		switch {
		case t.kind == cancelKind:
			m.end(t.life, at)
			return nil
		case t.kind != funcKind:
			m.noteUses(args)
			m.escapeAll(args)
			return slices.Repeat([]value{unknown}, maxResults)
		case t.inner == nil:
			return m.callNamed(t.node, t.outer, args, at)
		case m.g.Func(t.name) == nil && at != nil && at.Node.Effects.Meets(model.Lifecycle) && slices.Contains(at.Node.Args, t.node):
			at = t.outer.at(t.node) // the method value is what the reader sees
		}
		return m.callNamed(t.node, nil, append([]value{t.inner}, args...), at)
	})
}

// maxResults is how many results of an unseen function are marked unknown. Any further one is so by default.
const maxResults = 4

// callNamed calls the function or method that a node names.
func (m *interpreter) callNamed(named *mir.Node, outer *frame, args []value, at *Trace) []value {
	if m.state == nil {
		return nil
	}
	if fn := m.g.Func(named.Name); fn != nil {
		return m.callOwn(fn, outer, args, at)
	}
	r := libraryCall{name: named.Name, args: args, at: at}
	if !named.Virtual || named.Effects.Meets(model.Lifecycle) {
		return m.library(r, named.Effects)
	}
	return m.either(m.merged(r.arg(0)), func(receiver *object) []value { return m.dispatch(receiver, r) })
}

// merged lets one receiver stand for all the nameless ones that libraries made, since they answer a
// call alike. A field that each of a suite's tests sets holds hundreds.
func (m *interpreter) merged(receivers value) value {
	var alike, others value
	for _, t := range receivers {
		if t.kind == libraryKind && t.name == "" && t.env == nil {
			alike = append(alike, t)
		} else {
			others = append(others, t)
		}
	}
	if len(alike) < 2 {
		return receivers
	}
	return others.union(m.builtOn(alike))
}

func (m *interpreter) callOwn(fn *mir.Func, outer *frame, args []value, at *Trace) []value {
	if !m.relevant[fn] {
		if m.noteUses(args); !m.mode.may {
			m.skipped[fn] = append(m.skipped[fn], m.lastID)
		}
		m.await() // it may wait for a goroutine
		for _, arg := range args {
			if arg.has(cancelKind) || arg.has(funcKind) {
				m.escape(arg)
			}
		}
		return slices.Repeat([]value{unknown}, maxResults)
	}
	if at != nil {
		if m.calls[at.Node]++; m.calls[at.Node] > maxCalls {
			m.markUnknown()
			return nil
		}
	}
	return m.enter(fn, outer, args, at)
}

// dispatch calls an interface's method on one receiver.
func (m *interpreter) dispatch(receiver *object, r libraryCall) []value {
	method := "." + model.Symbol(r.name.Name())
	r.args = append([]value{value{receiver}.unboxed()}, r.args[min(1, len(r.args)):]...)
	owner := receiver.name
	if receiver.kind == testKind {
		owner = "testing.TB"
	}
	if fn := m.g.Func(owner + method); fn != nil {
		return m.callOwn(fn, nil, r.args, r.at)
	}
	if effects := model.Of(owner + method); effects.Meets(model.Lifecycle) || receiver.kind == libraryKind {
		return m.library(r, effects)
	}
	// The method is promoted from an embedded field, or the receiver is not known.
	for _, fn := range m.g.Methods(r.name.Name()) {
		if m.relevant[fn] && m.active[fn] == 0 {
			m.mayRun(func() { m.escapeAll(m.callOwn(fn, nil, append([]value{unknown}, r.args[1:]...), r.at)) })
		}
	}
	if receiver.kind == boxKind && model.OfMethodsNamed(r.name.Name()).Has(model.StopEnvtest) {
		m.markUnknown()
	}
	r.args[0] = unknown
	return m.opaque(r)
}

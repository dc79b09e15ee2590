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
			return unknownResults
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

var unknownResults = slices.Repeat([]value{unknown}, maxResults)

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

package teardown

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
)

// A request is one call of a library function.
type request struct {
	name kube.Symbol
	role kube.Role
	args []value
	at   *Trace
}

func (r request) arg(i int) value {
	if i < len(r.args) {
		return r.args[i]
	}
	return unknown
}

func (m *machine) callNode(f *frame, n *flow.Node) {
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
	case flow.Defer:
		m.later(f.defers, call)
	case flow.Go:
		m.goroutine(false, call)
	default:
		call()
	}
}

// goroutine runs code at once, up to its end, as the quickest goroutine would.
func (m *machine) goroutine(grouped bool, code func()) {
	changed := m.mode
	changed.async, changed.grouped, changed.behind = true, grouped, nil
	before := m.state
	if m.in(changed, func() { m.untilItEnds(code) }); m.state == nil {
		m.state = before
	}
}

// untilItEnds runs code, and goes on with what it has done even where it never returns.
func (m *machine) untilItEnds(code func()) {
	parked, moving := m.parked, m.state.get(movingCell)
	m.parked = nil
	code()
	m.state, m.parked = m.state.join(m.parked), parked
	m.set(movingCell, moving)
}

// either runs one of several alternatives, and joins their states and results.
func (m *machine) either(choices value, one func(*thing) []value) (results []value) {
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
func (m *machine) call(fn value, args []value, at *Trace) []value {
	return m.either(fn.unboxed(), func(t *thing) []value {
		switch {
		case t.kind == cancelThing:
			m.end(t.life, at)
			return nil
		case t.kind != funcThing:
			m.escapeAll(args)
			return slices.Repeat([]value{unknown}, maxResults)
		case t.inner == nil:
			return m.callNamed(t.node, t.outer, args, at)
		case m.g.Func(t.name) == nil && at != nil && at.Node.Role != kube.NoRole && slices.Contains(at.Node.Args, t.node):
			at = t.outer.at(t.node) // the method value is what the reader sees
		}
		return m.callNamed(t.node, nil, append([]value{t.inner}, args...), at)
	})
}

// maxResults is how many results of an unseen function are marked unknown. Any further one is so by default.
const maxResults = 4

// callNamed calls the function or method that a node names.
func (m *machine) callNamed(named *flow.Node, outer *frame, args []value, at *Trace) []value {
	if m.state == nil {
		return nil
	}
	if fn := m.g.Func(named.Name); fn != nil {
		return m.callOwn(fn, outer, args, at)
	}
	r := request{named.Name, named.Role, args, at}
	if !named.Virtual || named.Role != kube.NoRole {
		return m.library(r)
	}
	return m.either(r.arg(0), func(receiver *thing) []value { return m.dispatch(receiver, r) })
}

func (m *machine) callOwn(fn *flow.Func, outer *frame, args []value, at *Trace) []value {
	if !m.relevant[fn] {
		m.await() // it may wait for a goroutine
		return slices.Repeat([]value{unknown}, maxResults)
	}
	if at != nil {
		if m.calls[at.Node]++; m.calls[at.Node] > maxCalls {
			m.lose()
			return nil
		}
	}
	return m.enter(fn, outer, args, at)
}

// dispatch calls an interface's method on one receiver.
func (m *machine) dispatch(receiver *thing, r request) []value {
	method := "." + kube.Symbol(r.name.Name())
	r.args = append([]value{value{receiver}.unboxed()}, r.args[min(1, len(r.args)):]...)
	owner := receiver.name
	if receiver.kind == testThing {
		owner = "testing.TB"
	}
	if fn := m.g.Func(owner + method); fn != nil {
		return m.callOwn(fn, nil, r.args, r.at)
	}
	if r.role = kube.ListedRole(owner + method); r.role != kube.NoRole || receiver.kind == libraryThing {
		return m.library(r)
	}
	// The method is promoted from an embedded field, or the receiver is not known.
	for _, fn := range m.g.Methods(r.name.Name()) {
		if m.relevant[fn] && m.active[fn] == 0 {
			m.perhaps(func() { m.escapeAll(m.callOwn(fn, nil, append([]value{unknown}, r.args[1:]...), r.at)) })
		}
	}
	if receiver.kind == boxThing && kube.RolesOfMethod(r.name.Name()).Has(kube.StopEnvtest) {
		m.lose()
	}
	r.args[0] = unknown
	return m.library(r)
}

// library does what the table says of a call.
func (m *machine) library(r request) []value {
	switch r.role {
	case kube.RootContext, kube.WrapContext, kube.CancelContext, kube.ExpireContext, kube.GroupContext,
		kube.SignalContext, kube.NotifyContext, kube.DoneChannel:
		return m.derive(r)
	case kube.CloseChannel:
		m.close(r.arg(0), r.at)
	case kube.NewManager:
		return m.newManager(r)
	case kube.RunManager, kube.RunInformer, kube.StartInformers:
		m.start(r)
	case kube.StartEnvtest:
		return m.startEnv(r)
	case kube.StopEnvtest:
		m.stopEnv(r)
	case kube.StopServers:
		m.lose()
	case kube.Exit:
		m.exit(r.at)
	case kube.CallNow, kube.CallAgain, kube.CallOnce, kube.CallAsync, kube.WrapFunc, kube.AwaitGroup, kube.LeaveGroup:
		return m.callback(r)
	case kube.RunTests, kube.RunSubtest, kube.RunTestifySuite, kube.MarkParallel, kube.TestContext, kube.AddCleanup:
		return m.testing(r)
	case kube.GinkgoT, kube.DeferCleanup, kube.RunSpecs, kube.SpecContainer, kube.SpecLeaf, kube.SpecHook:
		return m.ginkgo(r)
	default:
		return m.opaque(r)
	}
	return nil
}

// opaque is a call that the table does not know.
func (m *machine) opaque(r request) []value {
	results := slices.Repeat([]value{m.made(r.args...)}, maxResults)
	for i, arg := range r.args {
		if !kube.OnlyInspects(r.name, i) || arg.has(funcThing) {
			m.escape(arg)
		}
	}
	return results
}

// functions returns the arguments that are functions of the user's, or cancels.
func (r request) functions() []value {
	var found []value
	for _, arg := range r.args {
		if arg = arg.unboxed(); arg.has(funcThing) || arg.has(cancelThing) {
			found = append(found, arg)
		}
	}
	return found
}

func (m *machine) callback(r request) []value {
	callAll := func() {
		for _, fn := range r.functions() {
			m.call(fn, slices.DeleteFunc(slices.Clone(r.args), func(v value) bool { return !v.has(contextThing) }), r.at)
		}
	}
	switch r.role {
	case kube.WrapFunc:
		return r.args
	case kube.AwaitGroup:
		m.await()
	case kube.LeaveGroup:
		m.signal()
	case kube.CallAsync:
		m.goroutine(true, callAll)
	case kube.CallOnce:
		if m.onceCalled[r.at.Node] {
			m.perhaps(callAll) // it may be another Once
		} else {
			m.onceCalled[r.at.Node] = !m.mode.maybe
			callAll()
		}
	default:
		if r.role == kube.CallAgain && !slices.ContainsFunc(r.functions(), m.isRelevant) {
			m.await()
		}
		callAll()
	}
	return nil
}

// isRelevant reports whether calling the value can change anything that is rehearsed.
func (m *machine) isRelevant(fn value) bool {
	return slices.ContainsFunc(fn, func(t *thing) bool {
		return t.kind == cancelThing || t.kind == funcThing && (m.g.Func(t.name) == nil || m.relevant[m.g.Func(t.name)])
	})
}

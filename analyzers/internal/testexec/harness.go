package testexec

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// harness executes a library as its callers might use it: its constructors, then each function
// that starts something, then each way to stop. Since a caller may cancel first by any other means
// that it is offered, all of those count as used.
func (m *interpreter) harness() {
	starts, opens, stops := m.leadingTo(startEffects...), m.leadingTo(model.StartEnvtest), m.leadingTo(model.StopEnvtest)
	var constructors, openers, starters, stoppers, others []*mir.Func
	for _, fn := range m.g.Unit.Funcs() {
		switch {
		case m.roles[fn] == outside || fn.Parent != nil || !token.IsExported(fn.Name.Name()):
		case starts[fn]:
			starters = append(starters, fn)
		case opens[fn]:
			openers = append(openers, fn)
		case stops[fn]:
			stoppers = append(stoppers, fn)
		case fn.Method:
			others = append(others, fn)
		default:
			constructors, others = append(constructors, fn), append(others, fn)
		}
	}
	for _, fn := range constructors {
		m.escapeAll(m.entry(fn))
	}
	built, root := m.state, m.scope
	m.ownSuite()
	for _, fn := range slices.Concat(openers, starters) {
		m.state, m.scope = built, root
		m.open(false)
		setUp := []*mir.Func{fn}
		if !opens[fn] {
			setUp = append(slices.Clip(openers), fn)
		}
		m.use(setUp, others, stoppers)
	}
}

// use runs a harness's set-up, and then tries each way to stop from there.
func (m *interpreter) use(setUp, others, stoppers []*mir.Func) {
	first := len(m.Stops)
	var returned []value
	for _, fn := range setUp {
		returned = append(returned, m.entry(fn)...)
	}
	for _, fn := range others {
		m.mayRun(func() { m.escapeAll(m.entry(fn)) })
	}
	ready, scope := m.state, m.scope
	try := func(kept int, stop func()) {
		m.state, m.scope = ready, scope
		for i, v := range returned {
			if i != kept {
				m.escape(v)
			}
		}
		m.runBody(stop)
		m.finish()
		m.leaveToCallers(m.Stops[first:])
		first = len(m.Stops)
	}
	for i, v := range returned {
		if v.has(funcKind) {
			try(i, func() { m.call(v, nil, nil) })
		}
	}
	for _, fn := range stoppers {
		try(-1, func() { m.escapeAll(m.entry(fn)) })
	}
	try(-1, func() {})
}

// leaveToCallers ends one use of a harness. Only a cancel that it calls too late, or that nothing can call, is its own fault.
func (m *interpreter) leaveToCallers(stops []*Stop) {
	for _, stop := range stops {
		stop.Late = slices.DeleteFunc(stop.Late, func(r *Run) bool { return !m.state.ended(r.contexts) && m.canBeCancelled(r) })
	}
	m.final = m.final.join(m.state)
}

// ownSuite runs the Ginkgo nodes that stand outside _test.go files. The tests may stop an
// environment that those keep in a variable, unless the one AfterSuite is here too.
func (m *interpreter) ownSuite() {
	hooks := m.suite.root.hooks
	isWhole := len(hooks["AfterSuite"])+len(hooks["SynchronizedAfterSuite"]) > 0
	envs, stops := len(m.Envs), len(m.Stops)
	m.runSpecs()
	m.leaveToCallers(m.Stops[stops:])
	isUnused := func(stop mir.Target) bool { return !m.entered[stop.Call.Func()] && !m.isRuledOut(stop.Call) }
	for _, env := range m.Envs[envs:] {
		if env.inVariable && (!isWhole || slices.ContainsFunc(m.g.Calls(model.StopEnvtest), isUnused)) {
			env.escapes = cmp.Or(env.escapes, "it is kept in a variable, through which the tests may stop it")
		}
	}
}

func (m *interpreter) canBeCancelled(r *Run) bool {
	return slices.ContainsFunc(r.Lifetimes(), func(l *Lifetime) bool {
		return l.ownEnd || l.IsChannel() || l.cancel != nil && len(m.g.Uses(l.Made.Node.Result(1), nil)) > 0
	})
}

func (m *interpreter) entry(fn *mir.Func) (results []value) {
	m.resetBudget()
	m.runBody(func() { results = m.enter(fn, nil, nil, nil) })
	return results
}

// leadingTo returns the functions that call, or hold a literal that calls, something with one of the effects.
func (m *interpreter) leadingTo(effects ...model.Effect) map[*mir.Func]bool {
	found := map[*mir.Func]bool{}
	var pending []*mir.Func
	for _, call := range m.g.Calls(effects...) {
		pending = append(pending, call.Call.Func())
	}
	for ; len(pending) > 0; pending = pending[1:] {
		if fn := pending[0]; !found[fn] {
			found[fn] = true
			for _, mention := range m.g.Named(fn.Name) {
				pending = append(pending, mention.Func())
			}
		}
	}
	return found
}

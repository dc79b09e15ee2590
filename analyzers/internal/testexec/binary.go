package testexec

import (
	"go/token"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

func execute(g *callgraph.Graph) *Timeline {
	m := &interpreter{
		Timeline: &Timeline{skipped: map[*mir.Func][]int{}, pending: map[*mir.Node]bool{}},
		g:        g, relevant: relevant(g), methods: map[model.Symbol][]*mir.Func{}, lastID: lastFixedID,
		state: (*state)(nil).set(liveCell, yes), cells: map[slot]*object{}, calls: map[*mir.Node]int{},
		active: map[*mir.Func]int{}, onceCalled: map[*mir.Node]bool{}, unused: map[*mir.Node]bool{},
	}
	m.suite.building = &m.suite.root
	m.open(false).Suite = true
	m.initialize()
	switch {
	case g.Unit.Test:
		m.testBinary()
	case g.Unit.Main:
		m.program(g.Func(model.Symbol(g.Unit.Path + ".main")))
	default:
		m.harness()
	}
	m.findLeaks()
	return m.Timeline
}

func (m *interpreter) initialize() {
	var inits []*mir.Func
	for _, u := range m.g.Units {
		for _, fn := range u.Funcs() {
			switch {
			case !m.relevant[fn]:
			case fn.Init:
				inits = append(inits, fn)
			case fn.Method:
				m.methods[fn.Name.Owner()] = append(m.methods[fn.Name.Owner()], fn)
			}
		}
	}
	for _, fn := range inits {
		m.runBody(func() { m.enter(fn, nil, nil, nil) })
	}
}

func (m *interpreter) testBinary() {
	if mains := m.testFuncs(isTestMain); len(mains) > 0 {
		m.program(mains[0])
	} else {
		m.runTests()
		m.program(nil)
	}
}

// program runs a function to the end of the process.
func (m *interpreter) program(main *mir.Func) {
	if main != nil {
		m.withBlockedPaths(func() { m.enter(main, nil, []value{{m.make(object{kind: libraryKind, name: model.TestingM})}}, nil) })
	}
	if m.state != nil {
		m.finish()
	}
	m.final = m.final.join(m.state)
}

// harness executes a library as its callers might use it: its constructors, then each function
// that starts something, then each way to stop. Since a caller may cancel first by any other means
// that it is offered, all of those count as used.
func (m *interpreter) harness() {
	starts, opens, stops := m.leadingTo(startEffects...), m.leadingTo(model.StartEnvtest), m.leadingTo(model.StopEnvtest)
	var constructors, openers, starters, stoppers, others []*mir.Func
	for _, fn := range m.g.Unit.Funcs() {
		switch {
		case !m.relevant[fn] || fn.Parent != nil || !token.IsExported(fn.Name.Name()):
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
		// Only a cancel that the harness calls too late, or that nothing can call, is its own fault.
		for _, stop := range m.Stops[first:] {
			stop.Late = slices.DeleteFunc(stop.Late, func(r *Run) bool { return !m.state.ended(r.contexts) && m.canBeCancelled(r) })
		}
		first, m.final = len(m.Stops), m.final.join(m.state)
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

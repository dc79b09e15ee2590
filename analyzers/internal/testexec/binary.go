package testexec

import (
	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// execute runs the unit as a test binary, a program or a harness.
func execute(pass *analysis.Pass, g *callgraph.Graph) *Timeline {
	m := newInterpreter(pass, g, slice(g))
	m.run()
	return m.Timeline
}

func newInterpreter(pass *analysis.Pass, g *callgraph.Graph, roles map[*mir.Func]role) *interpreter {
	return &interpreter{
		Timeline: &Timeline{skipped: map[*mir.Func][]int{}, pending: map[*mir.Node]bool{}},
		pass:     pass, g: g, roles: roles, methods: map[model.Symbol][]*mir.Func{}, lastID: lastFixedID,
		state: (*state)(nil).set(liveCell, yes), cells: map[slot]*object{}, active: map[callContext]int{},
		onceCalled: map[*mir.Node]bool{}, unused: map[*mir.Node]bool{}, entered: map[*mir.Func]bool{}, pruned: map[*mir.Block]bool{},
	}
}

func (m *interpreter) run() {
	m.suite.building = &m.suite.root
	m.open(false).Suite = true
	m.initialize()
	switch {
	case m.g.Unit.Test:
		m.testBinary()
	case m.g.Unit.Main:
		m.program(m.g.Func(model.Symbol(m.g.Unit.Path + ".main")))
	default:
		m.harness()
	}
	m.findLeaks()
}

func (m *interpreter) initialize() {
	var inits []*mir.Func
	for _, u := range m.g.Units {
		for _, fn := range u.Funcs() {
			switch {
			case m.roles[fn] == outside:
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

package testexec

import (
	"strings"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

func (m *machine) testing(r request) []value {
	scope := m.scope // right unless a test's t is used inside its subtest, and then t is known
	if t := r.arg(0); len(t) == 1 && t[0].scope != nil {
		scope = t[0].scope
	}
	switch r.effect {
	case model.RunTests:
		m.runTests()
	case model.RunSubtest:
		m.test(func(t value) { m.call(r.arg(2), []value{t}, r.at) })
	case model.RunTestifySuite:
		m.runTestify(r)
	case model.MarkParallel:
		scope.Parallel = true
	case model.AddCleanup:
		m.later(scope.cleanups, func() { m.call(r.arg(1), nil, r.at) })
	default:
		return []value{m.contextOf(scope, r.at)}
	}
	return nil
}

// contextOf is t.Context(). Ginkgo's is a new one each time, cancelled by a cleanup.
func (m *machine) contextOf(scope *Scope, at *Trace) value {
	if scope.context != nil {
		return value{scope.context}
	}
	l := &Lifetime{Made: at, ownEnd: true}
	ctx := m.newContext(l)
	m.lifetimes = append(m.lifetimes, l)
	if l.Scope = scope; scope.Ginkgo {
		m.later(scope.cleanups, func() { m.end(l, nil) })
	} else {
		scope.context = ctx[0]
	}
	return ctx
}

func (m *machine) open(ginkgo bool) *Scope {
	m.scope = &Scope{Parent: m.scope, Ginkgo: ginkgo, cleanups: m.newID()}
	return m.scope
}

// finish ends the innermost scope: its context, then its cleanups.
func (m *machine) finish() {
	scope := m.scope
	if scope.context != nil {
		m.end(scope.context.life, nil)
	}
	m.task(func() { m.unwind(scope.cleanups) })
	for i := 0; i < len(scope.handed); i++ { //nolint:intrange // a call may hand on more
		m.callHanded(scope.handed[i])
	}
	m.scope = scope.Parent
}

// task runs a test's body or a Ginkgo node. If it can only fail or skip, it is undone.
func (m *machine) task(code func()) {
	before, envs, top := m.state, len(m.Envs), m.top
	m.top = nil // an exit in it skips only its own deferred calls
	m.untilItEnds(code)
	if m.top = top; m.state == nil {
		m.state = before
		for _, env := range m.Envs[envs:] {
			env.unsure = env.unsure || env.Skipped == nil
		}
	}
}

func (m *machine) test(body func(t value)) {
	t := m.make(thing{kind: testThing, scope: m.open(false)})
	m.phase++
	m.task(func() { body(value{t}) })
	m.finish()
	m.phase++
}

func isTest(fn *mir.Func) bool {
	if fn.Parent != nil || fn.Method || len(fn.Params) != 1 || fn.Params[0] == nil {
		return false
	}
	prefix := map[model.Symbol]string{"testing.T": "Test", "testing.B": "Benchmark", "testing.F": "Fuzz"}[fn.Params[0].Type]
	return prefix != "" && strings.HasPrefix(fn.Name.Name(), prefix)
}

func isTestMain(fn *mir.Func) bool { return fn.Name.Name() == "TestMain" && !fn.Method }

// testFuncs returns the relevant functions of the test binary, in the order of their files.
func (m *machine) testFuncs(wanted func(*mir.Func) bool) (funcs []*mir.Func) {
	for _, u := range m.g.Units {
		for _, fn := range u.Funcs() {
			if u.Test && m.relevant[fn] && wanted(fn) {
				funcs = append(funcs, fn)
			}
		}
	}
	return funcs
}

func (m *machine) runTests() {
	if m.mode.maybe && m.testsRan {
		return
	}
	m.testsRan = true
	for _, fn := range m.testFuncs(isTest) {
		m.countAnew()
		m.test(func(t value) { m.enter(fn, nil, []value{t}, nil) })
	}
	m.phase++
	m.runSpecs() // if the external tests hold RunSpecs
}

// runTestify runs a suite of github.com/stretchr/testify.
func (m *machine) runTestify(r request) {
	suite := r.arg(1)
	if len(suite) != 1 || suite[0].kind != boxThing {
		m.escape(suite)
		return
	}
	call := func(names ...string) {
		for _, name := range names {
			m.dispatch(suite[0], request{name: model.Symbol("." + name), at: r.at})
		}
	}
	tests := []string{"Test"} // stands for those that are not relevant
	for _, fn := range m.methods[suite[0].name] {
		if strings.HasPrefix(fn.Name.Name(), "Test") {
			tests = append(tests, fn.Name.Name())
		}
	}
	call("SetupSuite")
	for _, name := range tests {
		m.countAnew()
		m.test(func(value) { call("SetupTest", "BeforeTest", name, "AfterTest", "TearDownTest") })
	}
	call("TearDownSuite")
}

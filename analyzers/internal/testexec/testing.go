package testexec

import (
	"strings"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

func (m *interpreter) testing(r libraryCall) []value {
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
		m.register(scope.cleanups, func() { m.call(r.arg(1), nil, r.at) })
	default:
		return []value{m.contextOf(scope, r.at)}
	}
	return nil
}

// contextOf is t.Context(). Ginkgo's is a new one each time, cancelled by a cleanup.
func (m *interpreter) contextOf(scope *Scope, at *Trace) value {
	if scope.context != nil {
		return value{scope.context}
	}
	l := &Lifetime{Made: at, ownEnd: true}
	ctx := m.newContext(l)
	m.lifetimes = append(m.lifetimes, l)
	if l.Scope = scope; scope.Ginkgo {
		m.register(scope.cleanups, func() { m.end(l, nil) })
	} else {
		scope.context = ctx[0]
	}
	return ctx
}

func (m *interpreter) open(ginkgo bool) *Scope {
	m.scope = &Scope{Parent: m.scope, Ginkgo: ginkgo, cleanups: m.newID()}
	return m.scope
}

// finish ends the innermost scope: its context, then its cleanups.
func (m *interpreter) finish() {
	scope := m.scope
	if scope.context != nil {
		m.end(scope.context.life, nil)
	}
	m.runBody(func() { m.unwind(scope.cleanups) })
	for i := 0; i < len(scope.callbacks); i++ { //nolint:intrange // a call may hand on more
		m.callEscaped(scope.callbacks[i])
	}
	m.scope, scope.closedAt = scope.Parent, m.newID()
}

// runBody runs a test's body or a Ginkgo node. If it can only fail or skip, it is undone.
func (m *interpreter) runBody(code func()) {
	before, envs, top := m.state, len(m.Envs), m.top
	m.top = nil // an exit in it skips only its own deferred calls
	m.withBlockedPaths(code)
	if m.top = top; m.state == nil {
		m.state = before
		for _, env := range m.Envs[envs:] {
			env.unknown = env.unknown || env.Skipped == nil
		}
	}
}

func (m *interpreter) test(body func(t value)) {
	t := m.make(object{kind: testKind, scope: m.open(false)})
	m.phase++
	m.runBody(func() { body(value{t}) })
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
func (m *interpreter) testFuncs(wanted func(*mir.Func) bool) (funcs []*mir.Func) {
	for _, u := range m.g.Units {
		for _, fn := range u.Funcs() {
			if u.Test && m.relevant[fn] && wanted(fn) {
				funcs = append(funcs, fn)
			}
		}
	}
	return funcs
}

func (m *interpreter) runTests() {
	if m.mode.may && m.testsRan {
		return
	}
	m.testsRan = true
	for _, fn := range m.testFuncs(isTest) {
		m.resetBudget()
		m.test(func(t value) { m.enter(fn, nil, []value{t}, nil) })
	}
	m.phase++
	m.runSpecs() // if the external tests hold RunSpecs
}

// runTestify runs a suite of github.com/stretchr/testify.
func (m *interpreter) runTestify(r libraryCall) {
	suite := r.arg(1)
	if len(suite) != 1 || suite[0].kind != boxKind {
		m.escape(suite)
		return
	}
	call := func(names ...string) {
		for _, name := range names {
			m.dispatch(suite[0], libraryCall{name: model.Symbol("." + name), at: r.at})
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
		m.resetBudget()
		m.test(func(value) { call("SetupTest", "BeforeTest", name, "AfterTest", "TearDownTest") })
	}
	call("TearDownSuite")
}

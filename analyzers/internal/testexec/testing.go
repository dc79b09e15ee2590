package testexec

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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
		if m.testify != nil && r.name == model.TestifySubtest {
			m.test(func(value) {
				m.callHooks(r.at, "SetupSubTest")
				m.call(r.arg(2), nil, r.at)
				m.callHooks(r.at, "TearDownSubTest")
			})
		} else {
			m.test(func(t value) { m.call(r.arg(2), []value{t}, r.at) })
		}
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
	m.callBack(scope)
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
			if env.Skipped == nil {
				env.markUnknown("its test can only fail or be skipped")
			}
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

// isTest reports whether go test runs a function: TestX and Test_x, but not Testenv.
func isTest(fn *mir.Func) bool {
	if fn.Parent != nil || fn.Method || len(fn.Params) != 1 || fn.Params[0] == nil {
		return false
	}
	prefix := map[model.Symbol]string{"testing.T": "Test", "testing.B": "Benchmark", "testing.F": "Fuzz"}[fn.Params[0].Type]
	rest, ok := strings.CutPrefix(fn.Name.Name(), prefix)
	next, _ := utf8.DecodeRuneInString(rest)
	return prefix != "" && ok && !unicode.IsLower(next)
}

func isTestMain(fn *mir.Func) bool { return fn.Name.Name() == "TestMain" && !fn.Method && !isTest(fn) }

// testFuncs returns the test binary's functions in the slice, in the order of their files.
func (m *interpreter) testFuncs(wanted func(*mir.Func) bool) (funcs []*mir.Func) {
	for _, u := range m.g.Units {
		for _, fn := range u.Funcs() {
			if u.Test && m.roles[fn] >= acts && wanted(fn) {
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
	if root := m.suite.root; len(root.hooks)+len(root.members) > 0 && !m.runsSpecsUnseen() {
		m.dropSpecs()
	}
	m.runSpecs()
}

// runTestify runs a suite of github.com/stretchr/testify.
func (m *interpreter) runTestify(r libraryCall) {
	suite := r.arg(1)
	if len(suite) != 1 || suite[0].kind != boxKind {
		m.escape(suite)
		return
	}
	outer := m.testify
	m.testify = suite[0]
	m.callHooks(r.at, "SetupSuite")
	for _, name := range m.testMethods(suite[0].name, map[model.Symbol]bool{}) {
		m.resetBudget()
		m.test(func(value) { m.callHooks(r.at, "SetupTest", "BeforeTest", name, "AfterTest", "TearDownTest") })
	}
	m.callHooks(r.at, "TearDownSuite")
	m.testify = outer
}

// testMethods returns the names of a suite's tests in the slice, in testify's order. "Test" stands for the others.
func (m *interpreter) testMethods(suite model.Symbol, seen map[model.Symbol]bool) []string {
	names := []string{"Test"}
	for _, fn := range m.methods[suite] {
		if strings.HasPrefix(fn.Name.Name(), "Test") && len(fn.Params) == 1 {
			names = append(names, fn.Name.Name())
		}
	}
	seen[suite] = true
	for _, field := range m.g.Fields(suite) {
		if field.Embeds() && !seen[field.Type] {
			names = append(names, m.testMethods(field.Type, seen)...)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// callHooks calls those of the methods that the testify suite under way has.
func (m *interpreter) callHooks(at *Trace, names ...string) {
	for _, name := range names {
		if fn, receiver := m.method(m.testify.name, name, m.testify.inner, map[model.Symbol]bool{}); fn != nil {
			m.callOwn(fn, nil, []value{receiver}, at)
		}
	}
}

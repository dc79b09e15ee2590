package envtestleak

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/cancelfix"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/harmless"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/testexec"
)

type fixer struct {
	*edit.Fix
	pass *analysis.Pass
	g    *callgraph.Graph
	env  *testexec.Env
	runs []*testexec.Run
}

// fix lets Stop run: it adds one to the teardown, or has TestMain return so that a deferred one runs.
func fix(pass *analysis.Pass, g *callgraph.Graph, timeline *testexec.Timeline, env *testexec.Env) edit.Result {
	f := fixer{edit.New(pass, env.Start.Syntax(g)), pass, g, env, nil}
	same := slices.DeleteFunc(slices.Clone(timeline.Envs), func(other *testexec.Env) bool { return other.Start.Node != env.Start.Node })
	for _, run := range timeline.Runs {
		if slices.ContainsFunc(run.Envs, func(of *testexec.Env) bool { return slices.Contains(same, of) }) {
			f.runs = append(f.runs, run)
		}
	}
	switch {
	case slices.ContainsFunc(same, func(other *testexec.Env) bool { return !other.Leaks }):
		return edit.Withhold("other callers of this set-up stop the environment themselves")
	case slices.ContainsFunc(same, func(other *testexec.Env) bool { return other.WouldHang }), slices.ContainsFunc(f.runs, f.staysEndless):
		return edit.Withhold("Stop would hang on a manager or informer that is not cancelled first")
	case env.Guarded != nil:
		return edit.Withhold("only the author knows what the condition around Stop should test")
	case env.Skipped == nil:
		return f.addTeardown(same)
	case !env.Skipped.Node.Does(model.Exit):
		return edit.Withhold("the Start that it stands behind has to end first")
	case f.returnInstead(g.SyntaxHere(env.Skipped.Node)):
		return f.Done("Return from TestMain")
	}
	return edit.Withhold(otherExit)
}

const (
	title     = "Stop the environment in teardown"
	otherExit = "the exit does more than end TestMain with the tests' result"
)

// staysEndless reports whether a run is on an endless context that managerctx's fix does not mend.
func (f fixer) staysEndless(run *testexec.Run) bool {
	if !run.Endless {
		return false
	}
	site := run.Site(f.g)
	return !run.Manager || site == nil || cancelfix.Endless(f.pass, f.g, site.Node).Fix == nil
}

// addTeardown adds a Stop that runs when the scope of the Start ends. same is each run of that Start.
func (f fixer) addTeardown(same []*testexec.Env) edit.Result {
	start, _ := f.g.SyntaxHere(f.env.Start.Node).(*ast.CallExpr)
	if start == nil {
		return edit.Withhold("the environment is started in another package")
	}
	if f.env.Start.Node.Does(model.NewEnvtest) {
		return edit.Withhold("the wrapper's Stop panics unless its manager has been started")
	}
	method, ok := start.Fun.(*ast.SelectorExpr)
	after := f.checked(start)
	if !ok || after == nil || !isPlain(method.X) || !edit.SameAt(f.pass, method.X, after.End()) {
		return edit.Withhold("no statement after Start can name the environment")
	}
	if f.env.Start.Node.Func().Init && f.addTestMain(method.X) {
		return f.Done(title)
	}
	for _, env := range same {
		if why := cmp.Or(harmless.NotInSharedSetUp(f.pass, f.g, env.Start, env.Scope), harmless.NotKeptForLaterTests(env)); why != "" {
			return edit.Withhold(why)
		}
		if env.Start.Find(func(n *mir.Node) bool { return n.Op == mir.Go || n.Does(model.CallAsync) }) != nil {
			return edit.Withhold("the environment is started in a goroutine")
		}
		if env.Scope.Ginkgo != f.env.Scope.Ginkgo || env.Scope.Suite != f.env.Scope.Suite && !env.Scope.Ginkgo {
			return edit.Withhold("its callers register their teardowns in different ways")
		}
	}
	return f.stopAfter(after, method.X)
}

func (f fixer) stopAfter(after ast.Stmt, env ast.Expr) edit.Result {
	stop, scope := f.Text(env)+".Stop", f.env.Scope
	checked := cancelfix.CheckedStop(f.pass, f.Fix, after.End(), stop+"()")
	register, ok := cancelfix.Registrar(f.pass, f.Fix, after.End(), scope)
	v := source.Denotes(f.pass, env)
	switch {
	case ok && scope.Ginkgo:
		f.InsertAfter(after, register+"("+stop+")")
	case v != nil && source.Assignments(f.pass, v) > 1:
		return edit.Withhold("the variable may hold another environment by the time of the teardown")
	case scope.Ginkgo && scope.Suite && f.addAfterSuite(env):
	case ok:
		f.InsertAfter(after, register+"(func() {\n"+checked+"\n})")
	case !scope.Suite || scope.Ginkgo || f.env.Start.Up != nil:
		return edit.Withhold("no teardown can be registered where the environment is started")
	case !f.cancelsFirst():
		return edit.Withhold("a deferred Stop would run before the manager's cancel")
	default:
		if f.InsertAfter(after, "defer func() {\n"+checked+"\n}()"); !f.leavesByReturn(after) {
			return edit.Withhold(otherExit)
		}
	}
	return f.Done(title)
}

// addTestMain serves an environment that init starts, in tests that have no TestMain yet.
func (f fixer) addTestMain(env ast.Expr) bool {
	path, v := source.Path(f.pass, env), source.Denotes(f.pass, env)
	init := path[len(path)-2]
	if !f.g.Unit.Test || v == nil || v.Kind() != types.PackageVar || source.Assignments(f.pass, v) != 1 || len(f.runs) > 0 ||
		f.env.Start.Node.Block.Index != 0 || f.pass.Pkg.Scope().Lookup("TestMain") != nil || source.SiblingsOf(f.pass).Mention("TestMain") {
		return false
	}
	m := "m"
	if v.Name() == m {
		m = "tests"
	}
	f.InsertAfter(init, fmt.Sprintf("\nfunc TestMain(%s *%s) {\n%[1]s.Run()\nif err := %[3]s.Stop(); err != nil {\npanic(err)\n}\n}",
		m, f.Qualified(init.Pos(), "testing", "M"), v.Name()))
	return true
}

func isPlain(e ast.Expr) bool {
	if selector, ok := e.(*ast.SelectorExpr); ok {
		return isPlain(selector.X)
	}
	_, ok := e.(*ast.Ident)
	return ok
}

// checked returns the statement that starts the environment, or the next if that checks its error.
func (f fixer) checked(start *ast.CallExpr) ast.Stmt {
	stmt, list := source.Statement(source.Path(f.pass, start))
	if _, returns := stmt.(*ast.ReturnStmt); returns || stmt == nil {
		return nil
	}
	next := slices.Index(list, stmt) + 1
	if _, assigns := stmt.(*ast.AssignStmt); assigns && next < len(list) {
		failure := source.Denotes(f.pass, source.AssignedTo(f.pass, start, 1))
		if _, returns := list[next].(*ast.ReturnStmt); !returns && failure != nil && edit.UsedElsewhere(f.pass, failure, list[next]) {
			return list[next]
		}
	}
	return stmt
}

// addAfterSuite serves Ginkgo v1, which has no DeferCleanup and allows one AfterSuite.
func (f fixer) addAfterSuite(env ast.Expr) bool {
	path := source.Path(f.pass, env)
	declaration := path[len(path)-2]
	hook, imported := f.Imported(declaration.Pos(), model.Ginkgo, "AfterSuite")
	if !imported || len(f.runs) > 0 || !edit.SameAt(f.pass, env, declaration.Pos()) {
		return false
	}
	checked := cancelfix.CheckedStop(f.pass, f.Fix, declaration.Pos(), f.Text(env)+".Stop()")
	existing := slices.Concat(f.g.Named(model.Ginkgo+".AfterSuite"), f.g.Named(model.Ginkgo+".SynchronizedAfterSuite"))
	if len(existing) == 0 {
		if siblings := source.SiblingsOf(f.pass); siblings.Mention("AfterSuite") || siblings.Mention("SynchronizedAfterSuite") {
			return false
		}
		f.InsertAfter(declaration, "\nvar _ = "+hook+"(func() {\n"+checked+"\n})")
		return true
	}
	call, _ := f.g.SyntaxHere(existing[0]).(*ast.CallExpr)
	if call == nil {
		return false
	}
	body, ok := call.Args[0].(*ast.FuncLit)
	if ok = ok && edit.SameAt(f.pass, env, body.Body.Rbrace); ok {
		f.Insert(body.Body.Rbrace, separator(f.Text(body.Body))+checked+"\n")
	}
	return ok
}

func separator(block string) string {
	if block[len(block)-2] == '\n' {
		return ""
	}
	return "\n"
}

// cancelsFirst reports whether a Stop deferred right after Start would come after each run's cancel.
func (f fixer) cancelsFirst() bool {
	return !slices.ContainsFunc(f.runs, func(run *testexec.Run) bool {
		return !run.Endless && !slices.ContainsFunc(run.Lifetimes(), func(l *testexec.Lifetime) bool {
			return f.env.Precedes(l) && (len(l.Cancels) > 0 || l.OfTest())
		})
	})
}

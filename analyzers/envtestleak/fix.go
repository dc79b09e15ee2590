package envtestleak

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/cancelfix"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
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

// fix lets Stop run, unless it would then hang on something that no other fix cancels.
func fix(pass *analysis.Pass, g *callgraph.Graph, timeline *testexec.Timeline, env *testexec.Env) edit.Result {
	f := fixer{edit.New(pass, env.Start.Syntax(g)), pass, g, env, nil}
	for _, run := range timeline.Runs {
		if slices.Contains(run.Envs, env) {
			f.runs = append(f.runs, run)
		}
	}
	unfit := func(other *testexec.Env) bool {
		return other.Start.Node == env.Start.Node && (!other.Leaks || other.WouldHang)
	}
	switch {
	case slices.ContainsFunc(timeline.Envs, unfit), slices.ContainsFunc(f.runs, func(r *testexec.Run) bool { return r.Endless && !r.Manager }):
	case env.Skipped == nil && f.addTeardown():
		return f.Done("Stop the environment in teardown")
	case env.Skipped != nil && f.returnInstead(g.SyntaxHere(env.Skipped.Node)):
		return f.Done("Return from TestMain")
	}
	return edit.Result{}
}

func (f fixer) addTeardown() bool {
	start, _ := f.g.SyntaxHere(f.env.Start.Node).(*ast.CallExpr)
	if start == nil || f.env.Start.Find(func(n *mir.Node) bool { return n.Does(model.CallOnce) || n.Op == mir.Go }) != nil {
		return false
	}
	method, ok := start.Fun.(*ast.SelectorExpr)
	after := f.checked(start)
	if !ok || after == nil || !isPlain(method.X) || !edit.SameAt(f.pass, method.X, after.End()) {
		return false
	}
	stop, scope := f.Text(method.X)+".Stop", f.env.Scope
	checked := cancelfix.CheckedStop(f.pass, f.Fix, after.End(), stop+"()")
	register, ok := cancelfix.Registrar(f.pass, f.Fix, after.End(), scope)
	shared := source.Denotes(f.pass, method.X)
	switch {
	case ok && scope.Ginkgo:
		f.InsertAfter(after, register+"("+stop+")")
	case scope.Ginkgo:
		return scope.Suite && f.addAfterSuite(method.X)
	case ok && (shared == nil || shared.Kind() != types.PackageVar): // later tests may count on a package's environment
		f.InsertAfter(after, register+"(func() {\n"+checked+"\n})")
	case scope.Suite && f.env.Start.Up == nil && f.cancelsFirst():
		f.InsertAfter(after, "defer func() {\n"+checked+"\n}()")
		return f.leavesByReturn(start)
	default:
		return false
	}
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

// leavesByReturn takes out the os.Exit that ends the TestMain around a node, if there is one.
func (f fixer) leavesByReturn(within ast.Node) bool {
	_, body := source.Func(source.Path(f.pass, within))
	last, _ := body.List[len(body.List)-1].(*ast.ExprStmt)
	if last != nil && f.callee(last.X) == "os.Exit" {
		return f.returnInstead(last.X)
	}
	return len(f.g.Named("os.Exit")) == 0
}

func (f fixer) callee(e ast.Node) model.Symbol {
	if call, ok := e.(*ast.CallExpr); ok {
		return model.SymbolOf(typeutil.Callee(f.pass.TypesInfo, call))
	}
	return ""
}

// returnInstead removes TestMain's last statement, an os.Exit with the result of m.Run. The
// testing package exits with that result when TestMain returns.
func (f fixer) returnInstead(exit ast.Node) bool {
	if f.callee(exit) != "os.Exit" || f.HasComments(exit) {
		return false
	}
	path := source.Path(f.pass, exit)
	main, _ := path[len(path)-2].(*ast.FuncDecl)
	if main == nil || main.Name.Name != "TestMain" || main.Body.List[len(main.Body.List)-1] != path[1] {
		return false
	}
	code := exit.(*ast.CallExpr).Args[0]
	if f.callee(code) == "testing.M.Run" {
		f.Replace(exit, f.Text(code))
		return true
	}
	variable := source.Denotes(f.pass, code)
	definition, value := source.Definition(f.pass, variable)
	if definition == nil || f.callee(value) != "testing.M.Run" {
		return false
	}
	if !edit.UsedElsewhere(f.pass, variable, main, exit) {
		f.Replace(definition, f.Text(value))
	}
	f.Delete(path[1])
	return true
}

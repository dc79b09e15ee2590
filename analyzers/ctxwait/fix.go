package ctxwait

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errfix"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/waits"
)

type fixer struct {
	*edit.Fix
	pass *analysis.Pass
	wait waits.Wait
	call *ast.CallExpr
	path []ast.Node
}

// fix needs a context parameter in the function or in one around it. A deferred wait gets none,
// because it may be meant to outlast the context.
func fix(pass *analysis.Pass, wait waits.Wait) edit.Result {
	call := wait.Call.Syntax()
	f := fixer{edit.New(pass, call), pass, wait, call, source.Path(pass, call)}
	if wait.Inside != "" && wait.Root == nil || slices.ContainsFunc(f.path, isDefer) {
		return edit.Result{}
	}
	switch wait.Waiting {
	case model.Sleeps:
		if f.selectOnTimer() {
			return f.Done("Select on a timer and the context")
		}
	case model.Polls, model.BacksOff:
		if f.takeContext() {
			return f.Done("Use the variant that takes the context")
		}
	case model.PollsUntilDone, model.PollsUntilTimeout:
		if f.replaceRoot() {
			return f.Done("Pass the caller's context")
		}
	}
	return edit.Result{}
}

func isDefer(n ast.Node) bool {
	_, ok := n.(*ast.DeferStmt)
	return ok
}

// context returns the nearest context parameter that can be named at a node, and names a blank one.
func (f fixer) context(at ast.Node) (string, bool) {
	var blank *ast.Ident
	for path := source.Path(f.pass, at); len(path) > 0; path = path[1:] {
		signature, body := source.Func(path[:1])
		if signature == nil {
			continue
		}
		for _, field := range signature.Params.List {
			if model.TypeSymbol(f.pass.TypesInfo.TypeOf(field.Type)) != model.Context || len(field.Names) == 0 {
				continue
			}
			name := field.Names[0]
			if name.Name == "_" {
				blank = name
			} else if meant := edit.Lookup(f.pass, at.Pos(), name.Name); meant != nil && model.TypeSymbol(meant.Type()) == model.Context {
				return name.Name, meant == f.pass.TypesInfo.Defs[name] || f.derives(body, meant, f.pass.TypesInfo.Defs[name])
			}
		}
	}
	if blank == nil {
		return "", false
	}
	name := f.FreshName(blank.End(), "ctx", "parentCtx")
	f.Replace(blank, name)
	return name, true
}

// derives reports whether a variable that hides the parameter is declared from it, as by WithTimeout.
func (f fixer) derives(body *ast.BlockStmt, variable, param types.Object) bool {
	for n := range ast.Preorder(body) {
		if declaration, ok := n.(*ast.AssignStmt); ok && declaration.Pos() == variable.Pos() {
			return edit.UsedElsewhere(f.pass, param, declaration)
		}
	}
	return false
}

func (f fixer) selectOnTimer() bool {
	stmt, _ := source.Statement(f.path)
	if !f.isOnlyTheSleep(stmt) || !errfix.CanReturnEarly(f.pass, f.call) {
		return false
	}
	ctx, ok := f.context(f.call)
	err := ctx + ".Err()"
	if callgraph.SitesOf(f.pass).Is(f.wait.Call.Parent(), callgraph.Runs) {
		err = "nil" // a Runnable's error fails the manager
	}
	ret, spelt := errfix.Returning(f.pass, f.Fix, f.call, stmt.Pos(), err)
	f.Replace(edit.Span{From: stmt.Pos(), To: f.call.Fun.End()}, "select {\ncase <-"+ctx+".Done():\n"+ret+"\ncase <-"+f.Qualified(stmt.Pos(), "time", "After"))
	f.Insert(stmt.End(), ":")
	f.InsertAfter(stmt, "}")
	return ok && spelt
}

// isOnlyTheSleep reports whether a statement is the call, or the receive from its timer.
func (f fixer) isOnlyTheSleep(stmt ast.Stmt) bool {
	bare, ok := stmt.(*ast.ExprStmt)
	if !ok {
		return false
	}
	receive, ok := bare.X.(*ast.UnaryExpr)
	return bare.X == f.call || ok && receive.X == f.call
}

// takeContext picks a variant that the project's apimachinery has and that ends as the old call did.
func (f fixer) takeContext() bool {
	old, library := f.wait.Call.Name(), f.wait.Call.Callee.Pkg().Scope()
	name, immediate := old+"WithContext", ""
	if modern := f.modernPoll(); library.Lookup(modern) != nil {
		name, immediate = modern, strconv.FormatBool(strings.Contains(old, "Immediate"))+", "
	}
	variant, known := library.Lookup(name).(*types.Func)
	ctx, ok := f.context(f.call)
	if !known || !ok || len(f.call.Args) != len(f.wait.Call.Args) {
		return false
	}
	condition := f.call.Args[len(f.call.Args)-1]
	f.Replace(f.call.Fun, f.Qualified(f.call.Pos(), model.Wait, name))
	f.Insert(f.call.Args[0].Pos(), ctx+", ")
	f.Insert(condition.Pos(), immediate)
	if params := variant.Signature().Params(); model.TypeSymbol(params.At(params.Len()-1).Type()).Name() == "ConditionFunc" {
		return true
	}
	if literal, ok := condition.(*ast.FuncLit); ok {
		f.Insert(literal.Type.Params.Closing, f.Qualified(literal.Pos(), "context", "Context"))
	} else if model.TypeSymbol(f.pass.TypesInfo.TypeOf(condition)) == model.Wait+".ConditionFunc" {
		f.Insert(condition.End(), ".WithContext()")
	} else {
		f.Insert(condition.Pos(), f.Qualified(condition.Pos(), model.Wait, "ConditionFunc")+"(")
		f.Insert(condition.End(), ").WithContext()")
	}
	return true
}

// modernPoll returns the poll that is not deprecated, unless it would differ: it takes a timeout of
// zero for none left rather than for no limit, and it does not return ErrWaitTimeout.
func (f fixer) modernPoll() string {
	if f.wait.Waiting != model.Polls {
		return ""
	}
	if strings.HasSuffix(f.wait.Call.Name(), "Infinite") {
		return "PollUntilContextCancel"
	}
	for id, obj := range f.pass.TypesInfo.Uses {
		if id.Name == "ErrWaitTimeout" && model.SymbolOf(obj).Owner() == model.Wait && !source.InTestFile(f.pass.Fset, id.Pos()) {
			return ""
		}
	}
	if timeout := f.pass.TypesInfo.Types[f.call.Args[min(1, len(f.call.Args)-1)]].Value; timeout == nil || constant.Sign(timeout) <= 0 {
		return ""
	}
	return "PollUntilContextTimeout"
}

// replaceRoot puts the context at hand in the place of Background or TODO, in the poll's own function.
func (f fixer) replaceRoot() bool {
	root, ok := f.wait.Root.(*ast.CallExpr)
	declaration := f.path[len(f.path)-2]
	if !ok || len(root.Args) > 0 || !source.Contains(declaration, root) {
		return false
	}
	ctx, ok := f.context(root)
	f.Replace(root, ctx)
	assignment, assigned := source.Path(f.pass, root)[1].(*ast.AssignStmt)
	return ok && !f.HasComments(root) && (!assigned || f.Text(assignment.Lhs[0]) != ctx)
}

package envtestmask

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/cancelfix"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/testexec"
)

const (
	title    = "Call Stop once and check its error"
	doesMore = "the retry does more than stop, sleep and log"
)

// unlessItFails withholds a fix that would turn a passing suite red: where the Stop meets a run that was not cancelled.
func unlessItFails(timeline *testexec.Timeline, stop *mir.Node, fix edit.Result) edit.Result {
	for _, s := range timeline.Stops {
		if s.At.At(stop) != nil && s.Env.Hangs() {
			return edit.Withhold("the one Stop would fail until what still runs is cancelled first")
		}
	}
	return fix
}

// replace puts text in the place of old, of which kept lives on in it, unless that would lose a
// comment or leave a variable unused.
func replace(pass *analysis.Pass, old, kept ast.Node, text func(*edit.Fix) string) edit.Result {
	fix := edit.New(pass, old)
	for n := range ast.Preorder(old) {
		id, _ := n.(*ast.Ident)
		v, _ := pass.TypesInfo.Uses[id].(*types.Var)
		if v != nil && v.Kind() == types.LocalVar && (v.Pos() < old.Pos() || v.Pos() > old.End()) &&
			!edit.UsedElsewhere(pass, v, source.FileAt(pass, old.Pos()), old) && !edit.UsedElsewhere(pass, v, kept) {
			return edit.Withhold("a variable would be left unused")
		}
	}
	stmt, _ := source.Statement(source.Path(pass, old))
	if comments := fix.Comments(old); comments != "" {
		fix.Insert(stmt.Pos(), comments+"\n")
	}
	fix.Replace(old, text(fix))
	return fix.Done(title)
}

// dropRetry replaces Eventually(…).Should(Succeed()) or retry.OnError(…) whose function does nothing but stop.
func dropRetry(pass *analysis.Pass, retry, stop ast.Node) edit.Result {
	call := retry.(*ast.CallExpr)
	suffix := ""
	if slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return arg == stop }) {
		suffix = "()"
	} else if !slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return onlyReturns(arg, stop) }) {
		return edit.Withhold(doesMore)
	}
	helper := model.SymbolOf(typeutil.Callee(pass.TypesInfo, call))
	if helper.Owner() == model.ClientGo+"/util/retry" {
		return replace(pass, call, stop, func(fix *edit.Fix) string { return fix.Text(stop) + suffix })
	}
	stmt, _ := source.Statement(source.Path(pass, call))
	if _, plain := stmt.(*ast.ExprStmt); !plain || !helper.Under(model.Gomega) {
		return edit.Withhold("the retry's result is used in a way that the fix cannot edit")
	}
	return replace(pass, stmt, stop, func(fix *edit.Fix) string {
		return cancelfix.CheckedStop(pass, fix, stmt.Pos(), fix.Text(stop)+suffix)
	})
}

func onlyReturns(fn ast.Expr, value ast.Node) bool {
	literal, ok := fn.(*ast.FuncLit)
	if !ok || len(literal.Body.List) != 1 {
		return false
	}
	result, ok := literal.Body.List[0].(*ast.ReturnStmt)
	return ok && len(result.Results) == 1 && result.Results[0] == value
}

// dropLoop keeps only the loop's assignment of Stop's error to a variable that is checked afterwards.
func dropLoop(pass *analysis.Pass, loop ast.Stmt, stop *ast.CallExpr) edit.Result {
	assign, ok := source.Path(pass, stop)[1].(*ast.AssignStmt)
	if !ok || assign.Tok != token.ASSIGN || !edit.SameAt(pass, assign, loop.Pos()) || isDiscarded(assign) || !onlyRetries(pass, loop, stop) {
		return edit.Withhold(doesMore)
	}
	signature, _ := source.Func(source.Path(pass, loop))
	if signature.Results != nil && isLast(pass, loop) {
		return edit.Withhold("the loop is what ends its function")
	}
	return replace(pass, loop, assign, func(fix *edit.Fix) string { return fix.Text(assign) })
}

func isLast(pass *analysis.Pass, stmt ast.Stmt) bool {
	_, list := source.Statement(source.Path(pass, stmt))
	return list[len(list)-1] == stmt
}

// onlyRetries reports whether code calls nothing but Stop, the time package and loggers, and never returns.
func onlyRetries(pass *analysis.Pass, code ast.Node, stop *ast.CallExpr) bool {
	for n := range ast.Preorder(code) {
		switch n := n.(type) {
		case *ast.ReturnStmt:
			return false
		case *ast.CallExpr:
			callee := model.SymbolOf(typeutil.Callee(pass.TypesInfo, n))
			logs := model.Of(callee).Has(model.Logs, model.Records) || model.IsTestOutput(callee)
			if n != stop && !logs && !callee.Under("time") && !pass.TypesInfo.Types[n.Fun].IsType() {
				return false
			}
		}
	}
	return true
}

// dropSecondCall removes `if err != nil { …; err = env.Stop() }`.
func dropSecondCall(pass *analysis.Pass, path []ast.Node) edit.Result {
	assign, assigns := path[1].(*ast.AssignStmt)
	again, ok := path[min(3, len(path)-1)].(*ast.IfStmt)
	if !assigns || !ok || assign.Tok != token.ASSIGN || again.Init != nil || again.Else != nil ||
		!onlyRetries(pass, again, path[0].(*ast.CallExpr)) {
		return edit.Withhold(doesMore)
	}
	fix := edit.New(pass, again)
	failure := source.Denotes(pass, assign.Lhs[0])
	if failure == nil || fix.HasComments(again) || !edit.UsedElsewhere(pass, failure, path[len(path)-1], again) {
		return edit.Withhold("the first call's error would be left unchecked, or a comment lost")
	}
	fix.Delete(again)
	return fix.Done(title)
}

func checkError(pass *analysis.Pass, path []ast.Node) edit.Result {
	call := path[0]
	if stmt, _ := source.Statement(path); stmt != path[1] {
		return edit.Withhold("the call is part of a larger statement")
	}
	if _, async := path[1].(*ast.GoStmt); async {
		return edit.Withhold("no test can be failed from this goroutine")
	}
	return replace(pass, path[1], call, func(fix *edit.Fix) string {
		checked := cancelfix.CheckedStop(pass, fix, call.Pos(), fix.Text(call))
		if _, deferred := path[1].(*ast.DeferStmt); deferred {
			return "defer func() {\n" + checked + "\n}()"
		}
		return checked
	})
}

package errfix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/finalizer"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// gatherUntil declares a list for the errors, and returns them from behind the call's loops and a position:
//
//	var errs []error
//	for _, pod := range pods { … }
//	if len(errs) > 0 { return errors.Join(errs...) }
func (r *repair) gatherUntil(pos token.Pos, all *finalizer.Package) bool {
	own, _ := source.Statement(r.path)
	depth := slices.Index(r.path, ast.Node(own))
	if depth < 0 || r.retried {
		return false
	}
	for i := depth; r.path[i] != r.body; i++ {
		switch loop := r.path[i].(type) {
		case *ast.ForStmt:
			if depth = i; loop.Post == nil { // it may never end
				return false
			}
		case *ast.RangeStmt:
			if _, endless := r.pass.TypesInfo.TypeOf(loop.X).Underlying().(*types.Chan); endless {
				return false
			}
			depth = i
		}
	}
	first, _ := source.Statement(r.path[depth:])
	candidates := append([]ast.Stmt{first}, r.behind(depth)...)
	at := slices.IndexFunc(candidates, func(stmt ast.Stmt) bool { return pos < stmt.End() })
	if at < 0 || source.IsJump(candidates[at]) || r.limit.IsValid() && r.limit < candidates[at].End() {
		return false
	}
	last := candidates[at]
	_, list := source.Statement(source.Path(r.pass, last))
	if !r.declareList(list, all) {
		return false
	}
	joined := r.joined(last.End(), r.errs)
	if next := list[slices.Index(list, last)+1:]; len(next) > 0 && isSuccess(r.pass, next[0]) {
		results := next[0].(*ast.ReturnStmt).Results
		r.Replace(results[len(results)-1], joined)
		r.At, r.Existing = next[0].End(), true
		return true
	}
	ret, ok := r.returnStatement(last.End(), joined)
	r.closeGathering = func() { r.InsertAfter(last, "if len("+r.errs+") > 0 {\n"+ret+"\n}") }
	return ok
}

// declareList declares the list in a block, ahead of the statement that holds the call. The fixes of
// one function must agree on one declaration, so with several losses it goes ahead of the first.
func (r *repair) declareList(list []ast.Stmt, all *finalizer.Package) bool {
	first := r.call.Pos()
	for _, loss := range slices.Concat(all.Deletes.Lost, all.Writes.Lost) {
		if other := loss.Carrier.Syntax(); other != r.call && source.Contains(r.body, other) {
			first, list = min(first, other.Pos()), r.body.List
		}
	}
	at := slices.IndexFunc(list, func(stmt ast.Stmt) bool { return first < stmt.End() })
	r.errs = r.FreshName(list[at].Pos(), "errs", r.wish+"s")
	declaration := "var " + r.errs + " []error"
	_, bare := list[at].(*ast.ExprStmt)
	_, assigns := list[at].(*ast.AssignStmt)
	switch rewritten := bare || assigns; { // its own fix edits its first word, and the two edits would become one
	case rewritten && at > 0:
		r.InsertAfter(list[at-1], declaration)
	case rewritten && list[0] == r.body.List[0]:
		r.InsertAfter(edit.Span{From: r.body.Lbrace, To: r.body.Lbrace + 1}, declaration)
	default:
		r.InsertBefore(list[at], declaration)
	}
	return !r.HasGoto(list[at])
}

// isSuccess reports whether a statement is `return nil` or `return ctrl.Result{}, nil`.
func isSuccess(pass *analysis.Pass, stmt ast.Stmt) bool {
	ret, ok := stmt.(*ast.ReturnStmt)
	if !ok || len(ret.Results) == 0 || !pass.TypesInfo.Types[ret.Results[len(ret.Results)-1]].IsNil() {
		return false
	}
	return !slices.ContainsFunc(ret.Results[:len(ret.Results)-1], func(result ast.Expr) bool {
		literal, ok := result.(*ast.CompositeLit)
		return !ok || len(literal.Elts) > 0 || !model.IsResult(pass.TypesInfo.TypeOf(literal))
	})
}

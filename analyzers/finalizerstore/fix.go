package finalizerstore

import (
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// copyFirst copies the patch's base ahead of the edit. That is harmless if
//   - the edit is a statement of its own, and the copy is made in the next;
//   - the copy serves as the base and as nothing else, so that only the patch changes.
func copyFirst(pass *analysis.Pass, at ast.Node) edit.Result {
	path := source.Path(pass, at)
	stmt, siblings := source.Statement(path)
	i := slices.Index(siblings, stmt)
	if _, alone := stmt.(*ast.ExprStmt); !alone && !isPlainAssignment(stmt) || i < 0 || i+1 == len(siblings) {
		return edit.Withhold(notAdjacent)
	}
	next, fix := siblings[i+1], edit.New(pass, at)
	copied := copyIn(pass, next)
	if copied == nil || !mentions(pass, stmt, copied) {
		return edit.Withhold(notAdjacent)
	}
	if declaration, ok := next.(*ast.AssignStmt); ok && declaration.Tok == token.DEFINE && len(declaration.Lhs) == 1 && onlyCopies(pass, declaration.Rhs[0]) {
		declared := declaration.Lhs[0].(*ast.Ident)
		_, body := source.Func(path)
		if edit.Lookup(pass, stmt.Pos(), declared.Name) != nil || !isBaseOnly(pass, body, declaration) {
			return edit.Withhold("the copy has other uses, which would change too")
		}
		whole := fix.WithComments(next)
		if fix.HasComments(edit.Span{From: stmt.End(), To: whole.From}) && fix.HasComments(whole) {
			return edit.Withhold(edit.UnknownShape)
		}
		fix.InsertBefore(stmt, fix.Text(whole))
		fix.Delete(whole)
		return fix.Done("Copy the patch's base before the change")
	}
	if !isDiff(pass, source.Path(pass, copied)[1]) {
		return edit.Withhold(notAdjacent)
	}
	base := fix.FreshName(stmt.Pos(), "base", "original")
	fix.InsertBefore(stmt, base+" := "+fix.Text(copied))
	fix.Replace(copied, base)
	return fix.Done("Copy the patch's base before the change")
}

const notAdjacent edit.Reason = "the base is not copied right after the change"

func isPlainAssignment(stmt ast.Stmt) bool {
	assignment, ok := stmt.(*ast.AssignStmt)
	return ok && assignment.Tok == token.ASSIGN
}

func roleOf(pass *analysis.Pass, n ast.Node) model.ObjectCall {
	if call, ok := n.(*ast.CallExpr); ok {
		return model.ObjectCallOf(model.SymbolOf(typeutil.Callee(pass.TypesInfo, call)))
	}
	return model.OtherObjectCall
}

func isDiff(pass *analysis.Pass, n ast.Node) bool { return roleOf(pass, n) == model.DiffsAgainst }

// copyIn returns the first copy of an object that a statement makes outside its blocks, or nil.
func copyIn(pass *analysis.Pass, stmt ast.Stmt) (copied *ast.CallExpr) {
	ast.Inspect(stmt, func(n ast.Node) bool {
		if copied == nil && roleOf(pass, n) == model.CopiesObject {
			copied = n.(*ast.CallExpr)
		}
		_, block := n.(*ast.BlockStmt)
		return !block
	})
	return copied
}

// mentions reports whether a statement names the variable that is copied.
func mentions(pass *analysis.Pass, stmt ast.Stmt, copied *ast.CallExpr) bool {
	method, ok := copied.Fun.(*ast.SelectorExpr)
	if !ok {
		return false
	}
	object := source.Denotes(pass, method.X)
	for n := range ast.Preorder(stmt) {
		if id, ok := n.(*ast.Ident); ok && object != nil && pass.TypesInfo.Uses[id] == object {
			return true
		}
	}
	return false
}

// onlyCopies reports whether an expression calls nothing but the copy, and what makes a patch of it.
func onlyCopies(pass *analysis.Pass, e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		if _, call := n.(*ast.CallExpr); call && roleOf(pass, n) != model.CopiesObject && !isDiff(pass, n) {
			return false
		}
	}
	return true
}

func isBaseOnly(pass *analysis.Pass, body *ast.BlockStmt, declaration *ast.AssignStmt) bool {
	if isDiff(pass, declaration.Rhs[0]) {
		return true
	}
	base := pass.TypesInfo.Defs[declaration.Lhs[0].(*ast.Ident)]
	for n := range ast.Preorder(body) {
		if id, ok := n.(*ast.Ident); ok && pass.TypesInfo.Uses[id] == base && !isDiff(pass, source.Path(pass, id)[1]) {
			return false
		}
	}
	return true
}

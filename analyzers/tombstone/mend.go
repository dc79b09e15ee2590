package tombstone

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// mend corrects one slip in the code that a handler has for a tombstone. Only a tombstone gets to
// that code, so what is done with any other value stays as it is.
func mend(pass *analysis.Pass, fix *edit.Fix, rejection ast.Node) edit.Result {
	_, body := source.Func(source.Path(pass, rejection))
	m := mender{fix, pass, body}
	for n := range ast.Preorder(body) {
		title := ""
		switch n := n.(type) {
		case *ast.StarExpr:
			title = m.dropPointer(n)
		case *ast.AssignStmt:
			title = cmp.Or(m.open(n, rejection), m.keepUnwrapped(n, rejection))
		}
		if title != "" {
			return m.Done(title)
		}
	}
	return edit.Withhold("the handler has code for a tombstone already, which needs mending")
}

// A mender's methods each return the title of their edit, or nothing if the slip is not theirs.
type mender struct {
	*edit.Fix
	pass *analysis.Pass
	body *ast.BlockStmt
}

func (m mender) isTombstone(e ast.Expr) bool {
	t := m.pass.TypesInfo.TypeOf(e)
	_, pointer := types.Unalias(t).(*types.Pointer)
	return t != nil && !pointer && model.TypeSymbol(t) == model.Tombstone
}

// dropPointer mends the function's only test for a tombstone, if that is opened and not used as a pointer:
//
//	last, ok := obj.(*cache.DeletedFinalStateUnknown)
func (m mender) dropPointer(pointer *ast.StarExpr) string {
	if !m.isTombstone(pointer.X) || tombstoneMentions(m.pass, m.body) != 1 {
		return ""
	}
	var last *types.Var
	switch test := source.Path(m.pass, pointer)[1].(type) {
	case *ast.TypeAssertExpr:
		last = source.Denotes(m.pass, source.AssignedTo(m.pass, test, 0))
	case *ast.CaseClause:
		if len(test.List) == 1 {
			last, _ = m.pass.TypesInfo.Implicits[test].(*types.Var)
		}
	}
	opened := false
	for n := range ast.Preorder(m.body) {
		if id, ok := n.(*ast.Ident); ok && last != nil && m.pass.TypesInfo.Uses[id] == last {
			field, selected := source.Path(m.pass, id)[1].(*ast.SelectorExpr)
			if opened = opened || selected && field.Sel.Name == "Obj"; !selected && !m.isFormatted(id) {
				return ""
			}
		}
	}
	if !opened || !source.Contains(m.body, &ast.Ident{NamePos: last.Pos()}) {
		return ""
	}
	m.Replace(edit.Span{From: pointer.Pos(), To: pointer.X.Pos()}, "")
	return "Test for the tombstone's value"
}

// isFormatted reports whether a value is among a call's variadic arguments, as in a log line.
func (m mender) isFormatted(id *ast.Ident) bool {
	call, ok := source.Path(m.pass, id)[1].(*ast.CallExpr)
	if !ok {
		return false
	}
	signature, ok := m.pass.TypesInfo.TypeOf(call.Fun).(*types.Signature)
	return ok && signature.Variadic() && slices.Index(call.Args, ast.Expr(id)) >= signature.Params().Len()-1
}

// open mends an assignment of the tombstone itself, ahead of the test that it fails:
//
//	obj = last
func (m mender) open(assignment *ast.AssignStmt, rejection ast.Node) string {
	target := source.Denotes(m.pass, assignment.Lhs[0])
	if len(assignment.Lhs) != 1 || assignment.Tok != token.ASSIGN || assignment.End() > rejection.Pos() || !m.isTombstone(assignment.Rhs[0]) ||
		target == nil || !types.IsInterface(target.Type()) || !edit.UsedElsewhere(m.pass, target, rejection) {
		return ""
	}
	m.Insert(assignment.End(), ".Obj")
	return "Unwrap the tombstone"
}

// keepUnwrapped mends an assertion whose result is dropped, or hides the variable that the rest reads:
//
//	pod, ok := obj.(*corev1.Pod)
//	if !ok { …; _, ok = last.Obj.(*corev1.Pod); … }
func (m mender) keepUnwrapped(assignment *ast.AssignStmt, rejection ast.Node) string {
	object := source.Denotes(m.pass, source.AssignedTo(m.pass, rejection, 0))
	unwrapping, ok := assignment.Rhs[0].(*ast.TypeAssertExpr)
	if !ok || len(assignment.Rhs) > 1 || object == nil || assignment.Pos() < rejection.End() || !types.Identical(m.pass.TypesInfo.TypeOf(unwrapping.Type), object.Type()) {
		return ""
	}
	if field, ok := unwrapping.X.(*ast.SelectorExpr); !ok || !m.isTombstone(field.X) || edit.Lookup(m.pass, assignment.Pos(), object.Name()) != object {
		return ""
	}
	if name := m.Text(assignment.Lhs[0]); name != "_" && (name != object.Name() || assignment.Tok != token.DEFINE) || !m.followsFailure(assignment, rejection) {
		return ""
	}
	targets := object.Name()
	if len(assignment.Lhs) == 2 {
		flag := m.Text(assignment.Lhs[1])
		outer, declared := edit.Lookup(m.pass, assignment.Pos(), flag).(*types.Var)
		if flag != "_" && (!declared || outer.Kind() != types.LocalVar || !types.Identical(outer.Type(), types.Typ[types.Bool])) {
			return ""
		}
		targets += ", " + flag
	}
	m.Replace(edit.Span{From: assignment.Pos(), To: unwrapping.Pos()}, targets+" = ")
	return "Go on with the object that is unwrapped"
}

// followsFailure reports whether a statement runs only once an assertion has failed.
func (m mender) followsFailure(stmt ast.Stmt, assertion ast.Node) bool {
	flag := source.Denotes(m.pass, source.AssignedTo(m.pass, assertion, 1))
	for cond, holds := range source.Conditions(source.Path(m.pass, stmt)) {
		if !holds && flag != nil && source.Denotes(m.pass, cond) == flag {
			return true
		}
	}
	return false
}

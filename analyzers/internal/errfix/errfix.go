// Package errfix builds the fixes that return a lost error, or that ignore NotFound, and words their remedies.
package errfix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// A site is a call, and the syntax that takes its error.
type site struct {
	*edit.Fix
	pass *analysis.Pass
	call *ast.CallExpr
	// path leads out from the call, or from the IgnoreNotFound around it.
	path     []ast.Node
	filtered bool // there is such an IgnoreNotFound

	variable types.Object // what the error is assigned to, or nil
	name     string       // how the fix spells the error
}

func newSite(pass *analysis.Pass, fix *edit.Fix, call *ast.CallExpr) *site {
	s := &site{Fix: fix, pass: pass, call: call, path: source.Path(pass, call)}
	if outer, ok := s.path[1].(*ast.CallExpr); ok && s.roleOf(outer) == model.DropsNotFound {
		s.path, s.filtered = s.path[1:], true
	}
	var target ast.Expr
	switch holder := s.path[1].(type) {
	case *ast.AssignStmt:
		if len(holder.Rhs) == 1 {
			target = holder.Lhs[len(holder.Lhs)-1]
		}
	case *ast.ValueSpec:
		if len(holder.Values) == 1 {
			target = holder.Names[len(holder.Names)-1]
		}
	}
	if id, ok := target.(*ast.Ident); ok && id.Name != "_" && model.IsError(pass.TypesInfo.TypeOf(id)) {
		s.variable, s.name = pass.TypesInfo.ObjectOf(id), id.Name
	}
	return s
}

func (s *site) symbolOf(call *ast.CallExpr) model.Symbol {
	return model.SymbolOf(typeutil.Callee(s.pass.TypesInfo, call))
}

func (s *site) roleOf(call *ast.CallExpr) model.Effect { return model.Of(s.symbolOf(call)).OnError() }

// isError reports whether an expression is the call's error.
func (s *site) isError(e ast.Node) bool {
	if parens, ok := e.(*ast.ParenExpr); ok {
		return s.isError(parens.X)
	}
	if id, ok := e.(*ast.Ident); ok {
		return s.variable != nil && s.pass.TypesInfo.Uses[id] == s.variable
	}
	return s.variable == nil && e == s.path[0]
}

func (s *site) isNil(e ast.Expr) bool { return s.pass.TypesInfo.Types[e].IsNil() }

// hasOneResult reports whether the call returns nothing but its error.
func (s *site) hasOneResult() bool {
	_, several := s.pass.TypesInfo.TypeOf(s.call).(*types.Tuple)
	return !several
}

func contains(n ast.Node, matches func(ast.Node) bool) bool {
	for inner := range ast.Preorder(n) {
		if matches(inner) {
			return true
		}
	}
	return false
}

// assigns reports whether a statement gives the error's variable a new value.
func (s *site) assigns(n ast.Node) bool {
	assignment, ok := n.(*ast.AssignStmt)
	return ok && !source.Contains(n, s.call) && slices.ContainsFunc(assignment.Lhs, func(target ast.Expr) bool { return s.isError(target) })
}

// replaces is assigns for a new value that does not wrap the old.
func (s *site) replaces(n ast.Node) bool {
	return s.assigns(n) && !contains(n.(*ast.AssignStmt).Rhs[0], s.isError)
}

// isFailure spells the test for an error other than NotFound, with what the file imports already.
func (s *site) isFailure(at token.Pos, err string) string {
	if ignore, ok := s.Imported(at, model.Client, "IgnoreNotFound"); ok {
		return ignore + "(" + err + ") != nil"
	}
	return err + " != nil && " + s.isOther(at, err)
}

// isOther is isFailure for an error that is known not to be nil.
func (s *site) isOther(at token.Pos, err string) string {
	_, imported := s.Imported(at, model.APIErrors, "IsNotFound")
	if ignore, ok := s.Imported(at, model.Client, "IgnoreNotFound"); ok && !imported {
		return ignore + "(" + err + ") != nil"
	}
	return "!" + s.Qualified(at, model.APIErrors, "IsNotFound", "apierrors", "k8serrors") + "(" + err + ")"
}

// isNotNilTest reports whether a condition is just `err != nil`.
func (s *site) isNotNilTest(cond ast.Expr) bool {
	test, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	return ok && test.Op == token.NEQ && (s.isError(test.X) && s.isNil(test.Y) || s.isNil(test.X) && s.isError(test.Y))
}

// narrow makes `err != nil` false of NotFound.
func (s *site) narrow(cond ast.Expr) bool {
	s.Replace(cond, s.isFailure(cond.Pos(), s.name))
	return !s.HasComments(cond)
}

// freeName names an error that lives in one if statement.
func (s *site) freeName(at token.Pos, wishes ...string) string {
	if edit.Lookup(s.pass, at, wishes[0]) == nil {
		return wishes[0]
	}
	return s.FreshName(at, wishes[1:]...)
}

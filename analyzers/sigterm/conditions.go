package sigterm

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// mayExclude reports whether the conditions of two calls in one function have a subject in common,
// so that they may never both hold.
func mayExclude(pass *analysis.Pass, first, second ast.Node) bool {
	around, between := subjects{}, subjects{}
	_, body := source.Func(source.Path(pass, second))
	if body == nil {
		return true
	}
	for n := range ast.Preorder(body) {
		switch {
		case n.Pos() > second.Pos():
		case n.Pos() >= first.End():
			between.add(pass, tested(n)...)
		case source.Contains(n, first) && !source.Contains(n, second):
			around.add(pass, tested(n)...)
			around.add(pass, assignedIn(n)...)
		}
	}
	for subject := range between {
		if around[subject] {
			return true
		}
	}
	return len(around) == 0 || len(between) == 0
}

// tested returns what a statement or clause branches on.
func tested(n ast.Node) []ast.Expr {
	switch n := n.(type) {
	case *ast.IfStmt:
		return []ast.Expr{n.Cond}
	case *ast.SwitchStmt:
		return []ast.Expr{n.Tag}
	case *ast.CaseClause:
		return n.List
	}
	return nil
}

func assignedIn(n ast.Node) []ast.Expr {
	var targets []ast.Expr
	for inner := range ast.Preorder(n) {
		if assign, ok := inner.(*ast.AssignStmt); ok {
			targets = append(targets, assign.Lhs...)
		}
	}
	return targets
}

// subjects are variables and fields by their declaration, and calls by their text.
type subjects map[subject]bool

type subject struct {
	variable *types.Var
	call     string
}

func (s subjects) add(pass *analysis.Pass, conditions ...ast.Expr) {
	for _, condition := range conditions {
		if condition == nil {
			continue
		}
		ast.Inspect(condition, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.CallExpr:
				s[subject{call: types.ExprString(n)}] = true
			case *ast.SelectorExpr:
				s.add(pass, n.Sel)
				return false
			case *ast.Ident:
				if v := source.Denotes(pass, n); v != nil && !s[subject{variable: v}] {
					s[subject{variable: v}] = true
					_, value := source.Definition(pass, v)
					s.add(pass, value)
				}
			}
			return true
		})
	}
}

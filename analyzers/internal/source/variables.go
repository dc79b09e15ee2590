package source

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// AssignedTo returns the left side that receives a result of an expression, or nil.
func AssignedTo(pass *analysis.Pass, value ast.Node, result int) ast.Expr {
	var left, right []ast.Expr
	if path := Path(pass, value); len(path) > 1 {
		left, right = sides(path[1])
	}
	if i := slices.IndexFunc(right, func(e ast.Expr) bool { return e == value }); i >= 0 && i+result < len(left) {
		return left[i+result]
	}
	return nil
}

func sides(n ast.Node) (left, right []ast.Expr) {
	switch n := n.(type) {
	case *ast.AssignStmt:
		return n.Lhs, n.Rhs
	case *ast.ValueSpec:
		for _, name := range n.Names {
			left = append(left, name)
		}
		return left, n.Values
	}
	return nil, nil
}

// Assignments counts where the package gives a variable a value.
func Assignments(pass *analysis.Pass, v *types.Var) int {
	type question struct{ *types.Var }
	return Remembered(pass, question{v}, func() int { return countAssignments(pass, v) })
}

func countAssignments(pass *analysis.Pass, v *types.Var) int {
	var within []ast.Node
	if scope := v.Parent(); scope != pass.Pkg.Scope() && scope != nil {
		within = Path(pass, &ast.BadStmt{From: scope.Pos(), To: scope.End()})[:1]
	} else {
		for _, file := range pass.Files {
			if InTestFile(pass.Fset, file.Pos()) == InTestFile(pass.Fset, v.Pos()) {
				within = append(within, file)
			}
		}
	}
	count := 0
	for _, root := range within {
		for n := range ast.Preorder(root) {
			left, right := sides(n)
			if len(right) > 0 && slices.ContainsFunc(left, func(e ast.Expr) bool { return Denotes(pass, e) == v }) {
				count++
			}
		}
	}
	return count
}

// Denotes returns the variable that an expression is, or nil.
func Denotes(pass *analysis.Pass, e ast.Expr) *types.Var {
	id, _ := ast.Unparen(e).(*ast.Ident)
	v, _ := pass.TypesInfo.ObjectOf(id).(*types.Var)
	return v
}

// Definition returns the statement `v := value` or `var v = value` of a local that is never
// assigned again. For `var v T` the value is nil.
func Definition(pass *analysis.Pass, v *types.Var) (ast.Stmt, ast.Expr) {
	if v == nil || v.Kind() != types.LocalVar || Assignments(pass, v) > 1 {
		return nil, nil
	}
	path := Path(pass, &ast.Ident{NamePos: v.Pos(), Name: v.Name()})
	stmt, _ := Statement(path)
	left, right := sides(path[1])
	alone := stmt == path[1]
	if group, ok := path[2].(*ast.GenDecl); ok {
		alone = len(group.Specs) == 1
	}
	if !alone || len(left) != 1 || len(right) != Assignments(pass, v) {
		return nil, nil
	}
	return stmt, append(slices.Clip(right), nil)[0]
}

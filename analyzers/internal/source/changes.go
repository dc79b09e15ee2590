package source

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"
)

// IsChanged reports whether the package assigns a variable or field after its declaration, or an element
// of it, or takes its address.
func IsChanged(pass *analysis.Pass, v *types.Var) bool { return changed(pass)[v] }

// IsNeverSet reports whether a variable is false or nil for good. Of a package's variables that can be
// said only of its tests' own, and only if no file under other build tags names them.
func IsNeverSet(pass *analysis.Pass, v *types.Var) bool {
	if v == nil || v.Pkg() != pass.Pkg || IsChanged(pass, v) {
		return false
	}
	if v.Kind() != types.LocalVar && (v.Kind() != types.PackageVar || v.Exported() || !InTestFile(pass.Fset, v.Pos()) || SiblingsOf(pass).Mention(v.Name())) {
		return false
	}
	name := Path(pass, &ast.Ident{NamePos: v.Pos(), Name: v.Name()})
	left, right := sides(name[1])
	for i, e := range left {
		if e == name[0] && len(right) == len(left) {
			value := pass.TypesInfo.Types[right[i]]
			return value.IsNil() || value.Value != nil && value.Value.String() == "false"
		}
	}
	// A method with a pointer receiver would take its address unseen.
	return len(left) > 0 && len(right) == 0 && types.NewMethodSet(types.NewPointer(v.Type())).Len() == 0
}

// changed returns the variables and fields that the package assigns after their declaration, or an element of.
func changed(pass *analysis.Pass) map[*types.Var]bool {
	type question struct{}
	return Remembered(pass, question{}, func() map[*types.Var]bool {
		found := map[*types.Var]bool{}
		for _, file := range pass.Files {
			for n := range ast.Preorder(file) {
				for _, target := range targetsOf(n) {
					found[PlaceOf(pass, target)] = true
				}
			}
		}
		return found
	})
}

func targetsOf(n ast.Node) []ast.Expr {
	switch n := n.(type) {
	case *ast.AssignStmt:
		return n.Lhs
	case *ast.RangeStmt:
		return []ast.Expr{n.Key, n.Value}
	case *ast.IncDecStmt:
		return []ast.Expr{n.X}
	case *ast.UnaryExpr:
		if n.Op == token.AND {
			return []ast.Expr{n.X}
		}
	}
	return nil
}

// PlaceOf returns the variable or field that an expression uses, or an element of which it is, or nil.
func PlaceOf(pass *analysis.Pass, e ast.Expr) *types.Var {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		v, _ := pass.TypesInfo.Uses[e].(*types.Var)
		return v
	case *ast.SelectorExpr:
		return PlaceOf(pass, e.Sel)
	case *ast.IndexExpr:
		return PlaceOf(pass, e.X)
	case *ast.StarExpr:
		return PlaceOf(pass, e.X)
	}
	return nil
}

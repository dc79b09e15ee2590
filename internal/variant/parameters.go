package variant

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// parameters returns the local variables that the part uses, if copies will do. It adds the receiver
// and the contexts in scope, since a rule may ask whether one is at hand, and fails where it cannot
// tell: beside a channel that may be for stopping, or a context that has no name.
func parameters(file *File, decl ast.Decl, part ast.Node) (vars []types.Object, ok bool) {
	var channels []types.Object
	scope := file.Pkg.Scope().Innermost(part.Pos())
	for n := range ast.Preorder(decl) {
		id, _ := n.(*ast.Ident)
		obj := file.Info.ObjectOf(id)
		if obj != nil && obj.Name() == "_" && isContext(obj.Type()) {
			return nil, false
		}
		if obj == nil || obj.Parent() == nil || obj.Parent() == file.Pkg.Scope() ||
			!within(obj.Pos(), decl) || within(obj.Pos(), part) || slices.Contains(vars, obj) {
			continue
		}
		v, isVar := obj.(*types.Var)
		_, visible := scope.LookupParent(obj.Name(), part.Pos())
		switch {
		case within(id.Pos(), part):
			if !isVar || !copyWillDo(file, decl, part, v) {
				return nil, false
			}
			vars = append(vars, obj)
		case !isVar || visible != obj:
		case (v.Kind() == types.RecvVar || isContext(v.Type())) && copyWillDo(file, decl, part, v):
			vars = append(vars, obj)
		case strings.HasSuffix(v.Type().String(), "chan struct{}"):
			channels = append(channels, obj)
		}
	}
	return vars, !slices.ContainsFunc(channels, func(channel types.Object) bool { return !slices.Contains(vars, channel) })
}

func isContext(t types.Type) bool { return t != nil && t.String() == "context.Context" }

// copyWillDo reports whether the part neither changes the variable nor could see it change.
func copyWillDo(file *File, decl ast.Decl, part ast.Node, v *types.Var) bool {
	captures := false
	for n := range ast.Preorder(part) {
		_, isLiteral := n.(*ast.FuncLit)
		captures = captures || isLiteral
	}
	for n := range ast.Preorder(decl) {
		var changed []ast.Expr
		switch n := n.(type) {
		case *ast.AssignStmt:
			changed = n.Lhs
		case *ast.IncDecStmt:
			changed = []ast.Expr{n.X}
		case *ast.RangeStmt:
			changed = []ast.Expr{n.Key, n.Value}
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				changed = []ast.Expr{n.X}
			}
		case *ast.SelectorExpr: // a field may be set, or a method take the address
			switch v.Type().Underlying().(type) {
			case *types.Struct, *types.Array, *types.Slice:
				changed = []ast.Expr{n.X}
			}
		}
		if (captures || within(n.Pos(), part)) && slices.ContainsFunc(changed, func(x ast.Expr) bool {
			id, _ := x.(*ast.Ident)
			return file.Info.Uses[id] == v
		}) {
			return false
		}
	}
	return true
}

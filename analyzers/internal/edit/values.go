package edit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// A Name is an expression for a value.
type Name struct {
	Text string
	Var  *types.Var // the variable or field that it ends in
}

// NameAt returns how code at a position names a parameter, a call's result or a new channel, or what
// a variable or field holds, given by its address.
func NameAt(pass *analysis.Pass, g *callgraph.Graph, n *mir.Node, at token.Pos) (Name, bool) {
	if n.Op == mir.FieldAddr {
		return field(pass, n.Name, at)
	}
	v := Variable(pass, g, n)
	if v == nil || Lookup(pass, at, v.Name()) != v {
		return Name{}, false
	}
	return Name{v.Name(), v}, true
}

// Variable returns the variable at an address, or the one that holds a value and nothing else.
func Variable(pass *analysis.Pass, g *callgraph.Graph, n *mir.Node) *types.Var {
	if n.Op == mir.Global && string(n.Name.Owner()) == pass.Pkg.Path() {
		v, _ := pass.Pkg.Scope().Lookup(n.Name.Name()).(*types.Var)
		return v
	}
	syntax := g.Syntax(n)
	if syntax == nil {
		return nil
	}
	if n.Op == mir.Param || n.Op == mir.Alloc {
		id, _ := source.Path(pass, syntax)[0].(*ast.Ident)
		v, _ := pass.TypesInfo.Defs[id].(*types.Var)
		if n.Op == mir.Param && v != nil && source.Assignments(pass, v) > 0 {
			return nil
		}
		return v
	}
	id, _ := source.AssignedTo(pass, syntax, int(n.Int)).(*ast.Ident)
	if v, ok := pass.TypesInfo.ObjectOf(id).(*types.Var); ok && v.Name() != "_" && source.Assignments(pass, v) == 1 {
		return v
	}
	return nil
}

// field finds the one variable in scope whose struct has the field.
func field(pass *analysis.Pass, symbol model.Symbol, at token.Pos) (Name, bool) {
	var found []Name
	for _, v := range InScope(pass, at) {
		member, _, _ := types.LookupFieldOrMethod(v.Type(), true, pass.Pkg, symbol.Name())
		if member, ok := member.(*types.Var); ok && model.TypeSymbol(v.Type()) == symbol.Owner() {
			found = append(found, Name{v.Name() + "." + member.Name(), member})
		}
	}
	if len(found) != 1 {
		return Name{}, false
	}
	return found[0], true
}

// SameAt reports whether an expression means the same at another position in its function.
func SameAt(pass *analysis.Pass, e ast.Node, at token.Pos) bool {
	same := true
	ast.Inspect(e, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			same = same && SameAt(pass, n.X, at)
			return false
		case *ast.Ident:
			if obj := pass.TypesInfo.Uses[n]; obj != nil && obj.Parent() != nil {
				same = same && Lookup(pass, at, n.Name) == obj
			}
		}
		return same
	})
	return same
}

// TestAt returns the *testing.T or the like that is in scope, or nil.
func TestAt(pass *analysis.Pass, at token.Pos) *types.Var {
	for _, v := range InScope(pass, at) {
		if slices.Contains([]model.Symbol{"testing.T", "testing.TB", "testing.B"}, model.TypeSymbol(v.Type())) {
			return v
		}
	}
	return nil
}

// ContextArgument returns the argument of a call that is a context or a stop channel, or nil.
func ContextArgument(pass *analysis.Pass, call ast.Node) ast.Expr {
	expr, ok := call.(*ast.CallExpr)
	if !ok {
		return nil
	}
	var found []ast.Expr
	signature, _ := pass.TypesInfo.TypeOf(expr.Fun).Underlying().(*types.Signature)
	for i, arg := range expr.Args {
		if signature != nil && i < signature.Params().Len() {
			if kind := mir.KindOf(signature.Params().At(i).Type()); kind == mir.Context || kind == mir.Done {
				found = append(found, arg)
			}
		}
	}
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

// InTestMain reports whether a *testing.M is in scope, where Gomega has no test to fail.
func InTestMain(pass *analysis.Pass, at token.Pos) bool {
	return slices.ContainsFunc(InScope(pass, at), func(v *types.Var) bool { return model.TypeSymbol(v.Type()) == model.TestingM })
}

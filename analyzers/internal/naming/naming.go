// Package naming goes from a node of the flow graph back to the variable that holds it, so that a
// fix can name the value.
package naming

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/rewrite"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// A Name is an expression for a value.
type Name struct {
	Text string
	Var  *types.Var // the variable or field that it ends in
}

// At returns how code at a position names a parameter, a call's result or a new channel, or what
// a variable or field holds, given by its address.
func At(pass *analysis.Pass, g *flow.Graph, n *flow.Node, at token.Pos) (Name, bool) {
	if n.Op == flow.FieldAddr {
		return field(pass, n.Name, at)
	}
	v := Variable(pass, g, n)
	if v == nil || rewrite.Lookup(pass, at, v.Name()) != v {
		return Name{}, false
	}
	return Name{v.Name(), v}, true
}

// Variable returns the variable at an address, or the one that holds a value and nothing else.
func Variable(pass *analysis.Pass, g *flow.Graph, n *flow.Node) *types.Var {
	if n.Op == flow.Global && string(n.Name.Owner()) == pass.Pkg.Path() {
		v, _ := pass.Pkg.Scope().Lookup(n.Name.Name()).(*types.Var)
		return v
	}
	syntax := g.Syntax(n)
	if syntax == nil {
		return nil
	}
	if n.Op == flow.Param || n.Op == flow.Alloc {
		id, _ := source.Path(pass, syntax)[0].(*ast.Ident)
		v, _ := pass.TypesInfo.Defs[id].(*types.Var)
		if n.Op == flow.Param && v != nil && Assignments(pass, v) > 0 {
			return nil
		}
		return v
	}
	id, _ := Target(pass, syntax, int(n.Int)).(*ast.Ident)
	if v, ok := pass.TypesInfo.ObjectOf(id).(*types.Var); ok && v.Name() != "_" && Assignments(pass, v) == 1 {
		return v
	}
	return nil
}

// Target returns the left side that receives a result of an expression, or nil.
func Target(pass *analysis.Pass, value ast.Node, result int) ast.Expr {
	var left, right []ast.Expr
	if path := source.Path(pass, value); len(path) > 1 {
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
	return source.Remembered(pass, question{v}, func() int { return countAssignments(pass, v) })
}

func countAssignments(pass *analysis.Pass, v *types.Var) int {
	var within []ast.Node
	if scope := v.Parent(); scope != pass.Pkg.Scope() && scope != nil {
		within = source.Path(pass, &ast.BadStmt{From: scope.Pos(), To: scope.End()})[:1]
	} else {
		for _, file := range pass.Files {
			if source.InTestFile(pass.Fset, file.Pos()) == source.InTestFile(pass.Fset, v.Pos()) {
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
	path := source.Path(pass, &ast.Ident{NamePos: v.Pos(), Name: v.Name()})
	stmt, _ := source.Statement(path)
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

// field finds the one variable in scope whose struct has the field.
func field(pass *analysis.Pass, symbol kube.Symbol, at token.Pos) (Name, bool) {
	var found []Name
	for _, v := range rewrite.InScope(pass, at) {
		member, _, _ := types.LookupFieldOrMethod(v.Type(), true, pass.Pkg, symbol.Name())
		if member, ok := member.(*types.Var); ok && kube.TypeSymbol(v.Type()) == symbol.Owner() {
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
				same = same && rewrite.Lookup(pass, at, n.Name) == obj
			}
		}
		return same
	})
	return same
}

// Test returns the *testing.T or the like that is in scope, or nil.
func Test(pass *analysis.Pass, at token.Pos) *types.Var {
	for _, v := range rewrite.InScope(pass, at) {
		if slices.Contains([]kube.Symbol{"testing.T", "testing.TB", "testing.B"}, kube.TypeSymbol(v.Type())) {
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
			if kind := flow.KindOf(signature.Params().At(i).Type()); kind == flow.Context || kind == flow.Done {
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
	return slices.ContainsFunc(rewrite.InScope(pass, at), func(v *types.Var) bool { return kube.TypeSymbol(v.Type()) == kube.TestingM })
}

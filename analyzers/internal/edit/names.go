package edit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// Lookup returns what a name means at a position, or nil.
func Lookup(pass *analysis.Pass, at token.Pos, name string) types.Object {
	_, obj := scopeAt(pass, at).LookupParent(name, at)
	return obj
}

// InScope returns the variables that can be named at a position: the innermost scope's first,
// and in each scope the latest first. Package variables of other files are among them.
func InScope(pass *analysis.Pass, at token.Pos) []*types.Var {
	var visible []*types.Var
	for scope := scopeAt(pass, at); scope != types.Universe; scope = scope.Parent() {
		var vars []*types.Var
		for _, name := range scope.Names() {
			if v, ok := scope.Lookup(name).(*types.Var); ok && name != "_" && Lookup(pass, at, name) == v {
				vars = append(vars, v)
			}
		}
		if scope != pass.Pkg.Scope() { // the order of files differs between hosts
			slices.SortFunc(vars, func(a, b *types.Var) int { return int(b.Pos() - a.Pos()) })
		}
		visible = append(visible, vars...)
	}
	return visible
}

func scopeAt(pass *analysis.Pass, at token.Pos) *types.Scope {
	if scope := pass.Pkg.Scope().Innermost(at); scope != nil {
		return scope
	}
	return pass.Pkg.Scope()
}

// FreshName returns a name for a variable declared at a position that hides nothing and that
// nothing further in hides, under any build tags: the first of the wishes that is free, else the last with a number.
func (f *Fix) FreshName(at token.Pos, wishes ...string) string {
	scope := scopeAt(f.pass, at)
	startsDeclaration := f.file != nil && slices.ContainsFunc(f.file.Decls, func(d ast.Decl) bool { return d.Pos() == at })
	if startsDeclaration || scope.Parent() == f.pass.Pkg.Scope() {
		scope = f.pass.Pkg.Scope()
	}
	return f.pick(wishes, func(name string) bool {
		if Lookup(f.pass, at, name) != nil || declaredWithin(scope, name) {
			return false
		}
		return scope != f.pass.Pkg.Scope() || !source.SiblingsOf(f.pass).Declare(name) && !source.SiblingsOf(f.pass).Import(name)
	})
}

func (f *Fix) pick(wishes []string, free func(string) bool) string {
	last := wishes[len(wishes)-1]
	for i := 0; ; i++ {
		name := last + strconv.Itoa(i-len(wishes)+2)
		if i < len(wishes) {
			name = wishes[i]
		}
		if !f.taken[name] && free(name) {
			f.taken[name] = true
			return name
		}
	}
}

func declaredWithin(scope *types.Scope, name string) bool {
	if scope.Lookup(name) != nil {
		return true
	}
	for child := range scope.Children() {
		if declaredWithin(child, name) {
			return true
		}
	}
	return false
}

// UsedElsewhere reports whether a local variable is still read once the given nodes are gone.
func UsedElsewhere(pass *analysis.Pass, v types.Object, within ast.Node, gone ...ast.Node) bool {
	used := false
	assigned := map[ast.Expr]bool{}
	ast.Inspect(within, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				assigned[target] = true
			}
		case *ast.Ident:
			used = used || pass.TypesInfo.Uses[n] == v && !assigned[n] && !slices.Contains(gone, ast.Node(n))
		}
		return !used && !slices.Contains(gone, n)
	})
	return used
}

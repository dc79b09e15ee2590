package load

import (
	"go/ast"
	"go/types"
)

// tolerateErrors turns a dependency's errors into faults, which stop only the code that meets a type
// that they have left unknown.
func (p *Package) tolerateErrors() {
	if len(p.Errors) > 0 {
		p.faults, p.Errors = p.Errors, nil
	}
}

func (p *Package) inheritFaults() {
	for _, dep := range p.Deps {
		if p.Exact() {
			p.faults = dep.faults
		}
	}
}

// Exact reports whether the package was checked as the compiler would. Only then may it be cached.
func (p *Package) Exact() bool { return len(p.faults) == 0 }

// meetsUnknownType finds what the type checker passes over in silence, as the echo of an earlier error.
func meetsUnknownType(syntax Syntax) bool {
	unknown := types.Typ[types.Invalid]
	for _, object := range syntax.Info.Uses {
		if v, ok := object.(*types.Var); ok && v.Type().Underlying() == unknown {
			return true
		}
	}
	for _, file := range syntax.Files {
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.CallExpr, *ast.SelectorExpr, *ast.CompositeLit:
				if t := syntax.Info.TypeOf(node.(ast.Expr)); t == nil || t.Underlying() == unknown {
					return true
				}
			}
		}
	}
	return false
}

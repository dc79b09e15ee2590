package flatir

import (
	"go/types"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// Implementation returns the one method in view that a call through one of the user's interfaces runs, or is empty.
func (p *Program) Implementation(callee *Callee) model.Symbol {
	seen := slices.DeleteFunc(slices.Clone(p.implementations(callee)), func(method model.Symbol) bool { return p.view.Func(method) == nil })
	switch len(seen) {
	case 0:
		return callee.Fits
	case 1:
		return seen[0]
	}
	return ""
}

func (p *Program) implementations(callee *Callee) []model.Symbol {
	if !callee.Virtual || !callee.Own {
		return nil
	}
	return p.view.Implementations(callee.Name)
}

// fitting returns the method of the one imported type that has all the methods of a call's interface, and
// can matter. It serves where package main puts the two together, out of this package's view.
func (p *Program) fitting(call *callgraph.Site) model.Symbol {
	if !call.Common().IsInvoke() || call.Verb != model.None || !p.view.Owns(call.Symbol) || len(p.view.Implementations(call.Symbol)) > 0 {
		return ""
	}
	wanted, _ := call.Common().Value.Type().Underlying().(*types.Interface)
	fitting, known := p.fits[wanted]
	if !known && wanted != nil {
		fitting = slices.DeleteFunc(slices.Clone(p.importedTypes), func(t types.Type) bool { return !types.Implements(t, wanted) || !p.canMatter(t, wanted) })
		p.fits[wanted] = fitting
	}
	if len(fitting) != 1 {
		return ""
	}
	return model.SymbolOf(buildir.MethodOf(fitting[0], call.Name()))
}

// canMatter tells a type that does some work of an interface from a mock.
func (p *Program) canMatter(t types.Type, wanted *types.Interface) bool {
	for method := range wanted.Methods() {
		if e, _ := p.imported(model.SymbolOf(buildir.MethodOf(t, method.Name()))); e != nil && e.Traits&^(CallsOut|Assigns) != 0 {
			return true
		}
	}
	return false
}

// declaredTypes returns a pointer to each exported type of a package that has methods and is no API object.
func declaredTypes(pkg *types.Package) (declared []types.Type) {
	for _, name := range pkg.Scope().Names() {
		if typeName, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok && typeName.Exported() {
			if t, ok := typeName.Type().(*types.Named); ok && t.NumMethods() > 0 && t.TypeParams() == nil && !model.HoldsMetadata(t) {
				declared = append(declared, types.NewPointer(t))
			}
		}
	}
	return declared
}

package mir

import (
	"go/types"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// entryType returns the entry point that a conversion to a type makes of a function or method.
func (l *lowerer) entryType(t types.Type) model.Effects {
	if name := l.types.of(t).name; name != "" && model.Of(name).Meets(model.Entries) {
		return model.Of(name)
	}
	return model.Effects{}
}

// implementations notes which of the unit's types implement the package's interfaces.
func (l *lowerer) implementations(funcs []*ir.Function) {
	receivers := map[string][]types.Type{} // by the name of a method
	for _, fn := range funcs {
		if receiver := fn.Signature.Recv(); receiver != nil {
			receivers[fn.Name()] = append(receivers[fn.Name()], types.NewPointer(pointee(receiver.Type())))
		}
	}
	scope := l.pass.Pkg.Scope()
	for _, name := range scope.Names() {
		declared, _ := scope.Lookup(name).(*types.TypeName)
		if declared == nil || !types.IsInterface(declared.Type()) {
			continue
		}
		contract := declared.Type().Underlying().(*types.Interface)
		tried := map[types.Type]bool{}
		for method := range contract.Methods() {
			for _, receiver := range receivers[method.Name()] {
				if elem := pointee(receiver); !tried[elem] && types.Implements(receiver, contract) {
					l.noteImplementation(receiver, contract)
				}
				tried[pointee(receiver)] = true
			}
		}
	}
}

// noteImplementation notes the methods by which one of the user's types implements an interface of theirs.
func (l *lowerer) noteImplementation(concrete types.Type, contract *types.Interface) {
	if name := l.types.of(concrete).name; contract == nil || name == "" || !l.view.Owns(name) {
		return
	}
	for method := range contract.Methods() {
		abstract := model.SymbolOf(method)
		if abstract == "" || !l.view.Owns(abstract) {
			continue
		}
		found, _, _ := types.LookupFieldOrMethod(concrete, true, method.Pkg(), method.Name())
		if name := model.SymbolOf(found); name != "" && !l.noted[[2]model.Symbol{abstract, name}] {
			l.noted[[2]model.Symbol{abstract, name}] = true
			l.implements[abstract] = append(l.implements[abstract], name)
		}
	}
}

package mir

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A Target is one function that a call runs, with method values and interfaces seen through.
// With neither Func nor Name, it is unknown.
type Target struct {
	Call    *Node
	Func    *Func         // the user's function, or nil
	Name    model.Symbol  // of a library function too
	Effects model.Effects // if Func is nil
	Args    []*Node       // the receiver first
}

// Does reports whether the target is a library function with one of the effects.
func (t Target) Does(effects ...model.Effect) bool { return t.Effects.Has(effects...) }

// Arg returns the first argument of one of the kinds, or nil.
func (t Target) Arg(kinds ...Kind) *Node {
	for _, arg := range t.Args {
		if arg != nil && slices.Contains(kinds, arg.Kind) {
			return arg
		}
	}
	return nil
}

// Passes returns the argument for one of the target's parameters, or nil if it is not followed.
func (t Target) Passes(param *Node) *Node {
	if index := int(param.Int); t.Func.Param(index) == param && index < len(t.Args) {
		return t.Args[index]
	}
	return nil
}

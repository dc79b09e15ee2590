package mir

import (
	"go/types"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// appendedOptions lowers a longer copy of a retry's options to a list of the old list and the new
// options, and reports whether the call is one:
//
//	append(patiently, retry.Attempts(3))
func (l *lowerer) appendedOptions(instr ir.CallInstruction) bool {
	builtin, ok := instr.Common().Value.(*ir.Builtin)
	if !ok || builtin.Name() != "append" || instr.Value() == nil {
		return false
	}
	list, ok := instr.Value().Type().Underlying().(*types.Slice)
	if ok = ok && model.IsBackoffPart(model.TypeSymbol(list.Elem())); ok {
		l.define(instr.Value(), &Node{Op: List, Args: convert(spread(instr.Common().Args), l.valueOrUnknown)})
	}
	return ok
}

package harmless

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/finalizer"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// NotFoundStartsNothing objects to sending NotFound the way of success, where that leads to other work
// than a finalizer's removal.
func NotFoundStartsNothing(r Return) edit.Reason {
	gained := r.frames[0].onlyAfter(errflow.Success, errflow.NotFound)
	if !slices.ContainsFunc(gained, r.Removes) &&
		slices.ContainsFunc(gained, func(instruction ir.Instruction) bool { return isWork(r.lasting(instruction)) }) {
		return "NotFound would lead to work that it does not lead to today"
	}
	return ""
}

// NobodyExpectsNotFound objects to dropping a delete's NotFound where other code may look for it.
func NobodyExpectsNotFound(pass *analysis.Pass, code *finalizer.Code, blocker finalizer.Blocker) edit.Reason {
	r := route{Code: code, pass: pass}
	seen := map[*ir.Function]bool{}
	for pending := []*callgraph.Site{blocker.Call}; len(pending) > 0; pending = pending[1:] {
		call := pending[0]
		for instruction := range code.Trace(call, errflow.NotFound) {
			if r.inspectsError(instruction) {
				return "other code tests this error, and may be looking for NotFound"
			}
		}
		o := code.Follow(call, errflow.NotFound)
		if !o.Has(errflow.ReturnsNotFound) || seen[o.Reporter] {
			continue
		}
		if r.isExported(o.Reporter) && !r.Is(o.Reporter, callgraph.Reconciles) && !code.RemovesWithin(o.Reporter) {
			return "the function is exported, and a caller in another package may be looking for NotFound"
		}
		seen[o.Reporter], pending = true, append(pending, code.Uses(o.Reporter)...)
	}
	return ""
}

// inspectsError reports whether an instruction asks what an error is, in a way that may single out NotFound.
func (r *route) inspectsError(instruction ir.Instruction) bool {
	switch instruction := instruction.(type) {
	case *ir.TypeAssert:
		return model.IsError(instruction.X.Type())
	case *ir.Call:
		call := r.At(instruction)
		tests := instruction.Type().Underlying() == types.Typ[types.Bool] || call.Symbol == model.APIErrors+".ReasonForError"
		return tests && model.Of(call.Symbol).OnError() != model.TestsOtherKind && slices.ContainsFunc(call.Args, func(arg ir.Value) bool {
			text := r.At(arg) // strings.Contains(err.Error(), …)
			return model.IsError(arg.Type()) || text != nil && len(text.Args) == 1 && model.IsError(text.Args[0].Type())
		})
	}
	return false
}

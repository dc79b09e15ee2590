package harmless

import (
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// isRelease reports whether an instruction gives back what was taken ahead of the call:
//
//	mu.Unlock()
//	<-r.slots
//	r.inFlight--       // after r.inFlight++
//	r.keys.Free(name)  // after any call on r.keys
//	done()             // after done := r.begin()
func (f *frame) isRelease(instruction ir.Instruction) bool {
	does, place := f.lasting(instruction), f.operand(instruction)
	switch {
	case isRequest(does), does.Has(model.Acquires) && !isWork(does):
		return false
	case does.Has(model.Releases, model.AwaitGroup) && !does.Has(model.Acquires):
		return !f.isAcquiredLater(instruction)
	case !isWork(does) || place.Root == nil || f.changesObject(instruction):
		return false
	case f.CallAt(instruction) != nil && errflow.TakesContext(f.At(instruction)):
		return false
	}
	_, isParam := place.Root.(*ir.Parameter)
	return slices.ContainsFunc(f.before(), func(earlier ir.Instruction) bool {
		if maker := f.At(place.Root); maker != nil && maker.CallInstruction == earlier {
			return true
		}
		return (place.Path != "" || !isParam) && earlier != instruction && f.operand(earlier) == place
	})
}

func (f *frame) isAcquiredLater(release ir.Instruction) bool {
	return slices.ContainsFunc(f.In(release.Parent()), func(call *callgraph.Site) bool {
		return f.Does(call).Has(model.Acquires) && f.operand(call.CallInstruction) == f.operand(release) &&
			call.Pos() > f.call.Pos() && buildir.Precedes(call.CallInstruction, release)
	})
}

// mayBeRelease reports whether an instruction may undo something that this pass has begun, for all that is seen.
func (f *frame) mayBeRelease(instruction ir.Instruction) bool {
	return !f.changesObject(instruction) && slices.ContainsFunc(f.frames, func(outer *frame) bool {
		return slices.ContainsFunc(outer.before(), func(earlier ir.Instruction) bool { return f.mayUndo(instruction, earlier) })
	})
}

func (f *frame) mayUndo(later, earlier ir.Instruction) bool {
	does, did, call := f.lasting(later), f.lasting(earlier), f.CallAt(earlier)
	switch {
	case call != nil && (call.Deferred() || model.SaysDelete(call.Name())), f.changesObject(earlier):
		return false
	case isRequest(did): // it takes a lease, or pauses something
		return did.Meets(model.Writing) && !f.Adds(earlier) && !f.StoresAdd(call) && (does.Meets(model.Writing) || does.Meets(model.Deleting))
	case !does.Has(model.Mutates, model.CallsOut, model.Releases):
		return false
	case did.Has(model.Mutates), did.Has(model.Acquires) && does.Has(model.Releases) && !does.Has(model.Acquires):
		return true
	case call == nil || f.Sees(call):
		return false
	}
	_, builtin := call.Common().Value.(*ir.Builtin)
	place := f.operand(later)
	return call.Callee == nil && !builtin || place.Root != nil && (f.operand(earlier) == place || f.At(place.Root) == call)
}

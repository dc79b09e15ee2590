package harmless

import (
	"go/token"
	"go/types"
	"strings"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/finalizer"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// inputs is the set of things that some conditions read, and which the next pass may find changed.
type inputs uint8

const (
	onObjects inputs = 1 << iota
	onStatus
	onMemory // the reconciler's fields, or a package's variables
)

// guardsOver returns the conditions under which both the call and an instruction stand. It takes as
// settled that no error occurred, and that the object is being deleted.
func (f *frame) guardsOver(instruction ir.Instruction) inputs {
	var found inputs
	for _, g := range f.guards() {
		operands := g.Control.Operands(nil)
		if instruction.Parent() == g.Control.Parent() && !g.Target().Dominates(instruction.Block()) ||
			strings.HasSuffix(g.Control.Block().Comment, ".loop") || len(operands) == 0 {
			continue
		}
		if cond := *operands[0]; !f.excludesError(cond, g.Taken == 0) && !f.TestsDeletion(cond) {
			if found |= onObjects; f.DependsOn(cond, isMemory) {
				found |= onMemory
			}
			if f.DependsOn(cond, f.mayReadStatus) {
				found |= onStatus
			}
		}
	}
	return found
}

// bearsOn returns the conditions whose value a change may alter.
func (f *frame) bearsOn(change ir.Instruction) inputs {
	switch does := f.lasting(change); {
	case does.Meets(model.Writing), does.Has(model.Mutates) && f.changesObject(change) && !model.InStatus(f.operand(change).Path):
		return onObjects
	case !does.Has(model.Mutates), f.changesObject(change):
		return onStatus
	case does.Has(model.UpdateStatus, model.SetsStatus):
		return onStatus | onMemory
	}
	return onMemory
}

func (f *frame) mayReadStatus(v ir.Value) bool {
	call := f.At(v)
	return model.InStatus(f.PlaceOf(v).Path) || call != nil && len(finalizer.Objects(call)) > 0 && !call.Symbol.Under(model.Meta)
}

func isMemory(v ir.Value) bool {
	switch v.(type) {
	case *ir.Global:
		return true
	case *ir.Parameter:
		_, basic := v.Type().Underlying().(*types.Basic)
		return !basic && !model.IsObject(v.Type()) && model.TypeSymbol(v.Type()) != model.Context &&
			model.TypeSymbol(v.Type()) != model.Reconcile+".Request"
	}
	return false
}

// excludesError reports whether a condition's value says only that there was no error, or none of a kind.
func (f *frame) excludesError(cond ir.Value, holds bool) bool {
	if test, ok := cond.(*ir.BinOp); ok {
		return model.IsError(test.X.Type()) && holds == (test.Op == token.EQL)
	}
	test := f.At(cond)
	return test != nil && !holds && model.Of(test.Symbol).OnError() == model.TestsNotFound
}

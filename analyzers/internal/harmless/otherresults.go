package harmless

import (
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// InventsResult is the objection of InventsNoResult.
const InventsResult edit.Reason = "a caller may read the function's other results beside the error"

// InventsNoResult objects unless each of the function's other results is a reconcile.Result, is
// always zero, or is not read beside an error. Callers in other packages are out of view: they are trusted only with a
// result that is no flag, and that the function already leaves zero beside each of its errors.
func InventsNoResult(r Return) edit.Reason {
	fn := r.frames[0].function()
	for i := range fn.Signature.Results().Len() - 1 {
		t := fn.Signature.Results().At(i).Type()
		if _, pointer := t.Underlying().(*types.Pointer); r.Existing || model.IsResult(t) && !pointer {
			continue
		}
		varies := slices.ContainsFunc(r.Returns(fn), func(ret *ir.Return) bool { return !errflow.IsZero(errflow.Returned(ret, i)) })
		if varies && r.isReadBesideError(fn, i, false, map[*ir.Function]bool{}) {
			return InventsResult
		}
	}
	return ""
}

func (r *route) isReadBesideError(fn *ir.Function, index int, usual bool, seen map[*ir.Function]bool) bool {
	if seen[fn] {
		return false
	}
	seen[fn], usual = true, usual || r.isZeroBesideErrors(fn, index)
	if r.isExported(fn) && !usual || slices.ContainsFunc(r.Returns(fn), func(ret *ir.Return) bool { return isCaptured(ret.Results[index]) }) {
		return true
	}
	return slices.ContainsFunc(r.Uses(fn), func(use *callgraph.Site) bool {
		if !use.Calls(fn) || use.Result(index) == nil {
			return false
		}
		copies := []ir.Value{use.Result(index)}
		for instruction := range r.Trace(use, errflow.Failure) {
			at := slices.IndexFunc(instruction.Operands(nil), func(operand *ir.Value) bool { return slices.Contains(copies, *operand) })
			switch instruction := instruction.(type) {
			case *ir.BlankStore:
			case *ir.Phi:
				if at >= 0 {
					copies = append(copies, instruction)
				}
			case *ir.Return:
				if at >= 0 && r.isReadBesideError(instruction.Parent(), at, usual, seen) {
					return true
				}
			default:
				if at >= 0 {
					return true
				}
			}
		}
		return false
	})
}

// isCaptured reports whether a result is a variable that a literal, such as a deferred one, can read.
func isCaptured(result ir.Value) bool {
	load, ok := result.(*ir.Load)
	if !ok || load.X.Referrers() == nil {
		return false
	}
	return slices.ContainsFunc(*load.X.Referrers(), func(use ir.Instruction) bool {
		closure, ok := use.(*ir.MakeClosure)
		return ok && !buildir.IsLoopBody(closure.Fn.(*ir.Function))
	})
}

func (r *route) isZeroBesideErrors(fn *ir.Function, index int) bool {
	errorAt := model.ErrorResult(fn.Signature)
	if errorAt < 0 || types.Identical(fn.Signature.Results().At(index).Type().Underlying(), types.Typ[types.Bool]) {
		return false
	}
	failing := slices.DeleteFunc(slices.Clone(r.Returns(fn)), func(ret *ir.Return) bool { return errflow.IsZero(errflow.Returned(ret, errorAt)) })
	return len(failing) > 0 && !slices.ContainsFunc(failing, func(ret *ir.Return) bool { return !errflow.IsZero(errflow.Returned(ret, index)) })
}

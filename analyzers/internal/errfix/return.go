package errfix

import (
	"cmp"
	"go/ast"
	"iter"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/finalizer"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/harmless"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A Repair is the remedy for a lost error, in words that fit its place, and as a fix if one is harmless.
type Repair struct {
	finalizer.Loss
	Remedy string
	Fix    edit.Result
}

// Repairs yields the repair of each loss. name is what a fix calls the error where err is taken.
func Repairs(pass *analysis.Pass, losses []finalizer.Loss, name string) iter.Seq[Repair] {
	return func(yield func(Repair) bool) {
		if len(losses) == 0 {
			return
		}
		f := fixer{pass, finalizer.Of(pass).Code(pass), name, map[*ast.BlockStmt]bool{}}
		count := map[*ir.Function]int{}
		for _, loss := range losses {
			count[loss.Carrier.Parent()]++
		}
		for _, loss := range losses {
			result := Repair{loss, "go on, and then fail the reconcile on it" + unlessGone(loss), edit.Withhold(tooMany)}
			switch deferral := f.deferring(loss); {
			case count[loss.Carrier.Parent()] > maxLosses:
			case deferral != nil:
				result = f.repairDeferred(loss, deferral)
			default:
				planned := harmless.NewReturn(pass, f.code, loss)
				result.Fix = f.fix(loss, planned)
				result.Remedy = remedy(loss, planned, result.Fix)
			}
			if !yield(result) {
				return
			}
		}
	}
}

// maxLosses bounds those of one function that get a fix, since each is held against all of its code.
const maxLosses = 32

type fixer struct {
	pass      *analysis.Pass
	code      *finalizer.Code
	name      string
	gathering map[*ast.BlockStmt]bool // the functions in which an earlier fix gathers errors
}

// fix makes the function return a lost error unless it is NotFound, and keeps its log line.
func (f fixer) fix(loss finalizer.Loss, planned harmless.Return) edit.Result {
	if why := canReturn(f.pass, loss); why == noErrorResult {
		return f.addResult(loss)
	} else if why != "" {
		return edit.Withhold(why)
	}
	_, r, why := f.choose(loss, planned)
	switch {
	case why != "":
		return edit.Withhold(why)
	case r.errs != "":
		f.gathering[r.body] = true
		return r.Done("Gather the errors other than NotFound, and return them")
	}
	return r.Done("Return the error unless it is NotFound")
}

// choose returns the first draft that meets the conditions, written as a fix of its own, or else why none does.
func (f fixer) choose(loss finalizer.Loss, planned harmless.Return) (draft, *repair, edit.Reason) {
	var objection edit.Reason
	for _, d := range f.drafts(loss, planned) {
		r := f.write(d, edit.New(f.pass, loss.Carrier.Syntax()), loss, planned)
		if r == nil {
			continue
		}
		if why := r.objection(); why == "" {
			return d, r, ""
		} else if objection == "" || objection == harmless.EndsLoop {
			objection = why
		}
	}
	return draft{}, nil, cmp.Or(objection, harmless.IsRetried(planned), edit.UnknownShape)
}

func (r *repair) objection() edit.Reason {
	return cmp.Or(harmless.IsRetried(r.Return), harmless.SkipsNothing(r.Return), harmless.InventsNoResult(r.Return), harmless.CoversEveryFailure(r.Return))
}

// The reasons for no fix that need no draft.
const (
	inCallee      edit.Reason = "the error is dropped in another package"
	foreignError  edit.Reason = "the not-found error of an outside SDK is unknown"
	hidesNotFound edit.Reason = "NotFound arrives here as another error, and could not be ignored"
	firstOfGroup  edit.Reason = "Wait gives only the first error, so NotFound would hide the others"
	notAwaited    edit.Reason = "the call is deferred or runs in a goroutine"
	tooMany       edit.Reason = "the function loses too many errors for each fix to be checked"
	noErrorResult edit.Reason = "the function returns no error"
)

func canReturn(pass *analysis.Pass, loss finalizer.Loss) edit.Reason {
	switch {
	case loss.Inside:
		return inCallee
	case loss.Carrier.Value() == nil:
		return notAwaited
	case !returnsError(pass, loss.Carrier.Syntax()):
		return noErrorResult
	case loss.Foreign:
		return foreignError
	case loss.HidesNotFound:
		return hidesNotFound
	case model.Of(loss.Carrier.Symbol).Has(model.AwaitGroup):
		return firstOfGroup
	}
	return ""
}

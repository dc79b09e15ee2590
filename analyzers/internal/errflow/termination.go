package errflow

import (
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A termination is how a function with results ends.
type termination uint8

const (
	outOfView termination = iota
	maySucceed
	neverFails
	alwaysFails
	alwaysRequeues // or fails
)

// CanFail reports whether a call returns an error that is not always nil.
func (t *Tracer) CanFail(call *callgraph.Site) bool {
	return model.ErrorResult(call.Common().Signature()) >= 0 && t.ends(call) != neverFails
}

func (t *Tracer) ends(call *callgraph.Site) termination {
	if body := call.Body(); body != nil {
		return t.terminationOf(body)
	}
	if s := t.callee(call); s != nil {
		return s.Ends
	}
	return outOfView
}

func (t *Tracer) terminationOf(fn *ir.Function) termination {
	if known, ok := t.terminations[fn]; ok {
		return known
	}
	t.terminations[fn] = maySucceed // for a recursive call
	errorAt := model.ErrorResult(fn.Signature)
	never, fails, again := errorAt >= 0 && !t.defersLiteral(fn), true, true
	for _, ret := range t.Returns(fn) {
		failed, requeued := false, false
		for i := range ret.Results {
			switch v := Returned(ret, i); {
			case i == errorAt:
				never = never && IsZero(v)
				failed = t.prior(v) == nonzero || !t.IsErrorFree(ret.Block()) && !IsZero(v)
			case model.IsResult(v.Type()):
				requeued = t.prior(v) != zero
			case len(ret.Results) == 1:
				requeued = t.holdsRequeue(v)
			}
		}
		fails, again = fails && failed, again && (failed || requeued)
	}
	switch {
	case fails:
		t.terminations[fn] = alwaysFails
	case again:
		t.terminations[fn] = alwaysRequeues
	case never:
		t.terminations[fn] = neverFails
	}
	return t.terminations[fn]
}

func (t *Tracer) defersLiteral(fn *ir.Function) bool {
	return slices.ContainsFunc(t.Deferred(fn), func(call *callgraph.Site) bool {
		return call.Body() != nil && call.Body().Parent() != nil
	})
}

// holdsRequeue reports whether a result of the project's own type may ask for a requeue. It goes by
// the types of the fields that are set:
//
//	return Step{After: time.Minute}
//	return &Step{Again: true}
//	return retryIn(seconds) // which returns delay{seconds}
func (t *Tracer) holdsRequeue(result ir.Value) bool {
	switch v := buildir.Bare(result).(type) {
	case *ir.Alloc:
		return slices.ContainsFunc(t.Stores(v), func(store *ir.Store) bool {
			_, literal := store.Val.(*ir.CompositeValue)
			return literal && t.holdsRequeue(store.Val)
		})
	case *ir.Call:
		return t.ends(t.At(v)) == alwaysRequeues || !t.Sees(t.At(v)) && !t.At(v).Symbol.IsStandard() && slices.ContainsFunc(v.Call.Args, isDuration)
	case *ir.CompositeValue:
		return !model.IsObject(types.NewPointer(v.Type())) && slices.ContainsFunc(v.Values, func(field ir.Value) bool {
			basic, _ := field.Type().Underlying().(*types.Basic)
			return !IsZero(field) && (decides(field.Type()) || len(v.Values) == 1 && basic != nil && basic.Info()&types.IsInteger != 0)
		})
	}
	return false
}

func isDuration(v ir.Value) bool { return model.TypeSymbol(v.Type()) == "time.Duration" }

// A resultValue is a flag, or one of a set of constants, that a function returns.
type resultValue struct {
	fn    *ir.Function
	index int
	level level // unknown for a constant that is no bool
}

// requestsRequeue reports whether the callers requeue or fail because of a result's value:
//
//	if again := r.drain(ctx); again { return ctrl.Result{Requeue: true}, nil }
//
// With no caller in view, only false is taken to ask for nothing, and a worker's flag for its loop.
func (t *Tracer) requestsRequeue(r resultValue) bool {
	if known, ok := t.requests[r]; ok {
		return known
	}
	t.requests[r] = false
	unseen := len(t.Uses(r.fn)) == 0 && r.level != zero && !t.EffectsIn(r.fn).Has(model.TakeWork)
	t.requests[r] = unseen || slices.ContainsFunc(t.Uses(r.fn), func(use *callgraph.Site) bool {
		if !use.Calls(r.fn) || use.Result(r.index) == nil {
			return false
		}
		with := func(v Value) Outcome {
			return t.search(t.stateAfter(use, map[ir.Value]Value{use.Result(r.index): v}), use, Success).Outcome
		}
		if r.level == unknown {
			return with(unsure).Has(Signals)
		}
		return !with(Value{level: r.level}).Has(Succeeds) && with(Value{level: r.level.not()}).Has(Succeeds)
	})
	return t.requests[r]
}

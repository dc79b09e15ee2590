package errflow

import (
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// prior returns the level of a value with no path in mind, where no call has failed.
func (t *Tracer) prior(v ir.Value) level {
	if _, ok := v.(ir.Constant); ok {
		return levelOf(!IsZero(v))
	}
	if !holdsErrors(v.Type()) && !model.IsResult(v.Type()) {
		return unknown
	}
	l, known := t.priors[v]
	if !known {
		t.priors[v] = unknown
		l = t.decide(v)
		t.priors[v] = l
	}
	return l
}

func (t *Tracer) decide(v ir.Value) level {
	switch v := v.(type) {
	case *ir.MakeInterface:
		if model.IsError(v.X.Type()) && t.At(v.X) != nil {
			return t.prior(v.X)
		}
		return nonzero
	case *ir.ChangeInterface:
		return t.prior(v.X)
	case *ir.CompositeValue:
		sum := Success
		for _, field := range v.Values {
			sum = sum.with(Value{level: t.prior(field)})
		}
		return sum.level
	case *ir.Phi:
		if slices.ContainsFunc(v.Edges, func(edge ir.Value) bool { return t.prior(edge) == zero }) {
			return zero
		}
	case *ir.Load:
		return t.loaded(v)
	case *ir.Call, *ir.Extract:
		if call := t.At(v); call != nil {
			return t.usual(call, v.Type())
		}
	}
	return unknown
}

// loaded takes a variable for zero, unless it has surely been given something else.
func (t *Tracer) loaded(load *ir.Load) level {
	if _, sentinel := load.X.(*ir.Global); sentinel && model.IsError(load.Type()) {
		return nonzero
	}
	if t.cellOf(load.X) != t.Variable(load.X) {
		return unknown
	}
	for _, use := range *load.X.Referrers() {
		assignments := []ir.Instruction{use}
		if field, ok := use.(*ir.FieldAddr); ok {
			assignments = *field.Referrers()
		}
		for _, assignment := range assignments {
			if store, ok := assignment.(*ir.Store); ok && buildir.Precedes(store, load) && t.prior(store.Val) != zero {
				return unknown
			}
		}
	}
	return zero
}

// usual returns the level of a call's error or reconcile result where it is handed no error.
func (t *Tracer) usual(call *callgraph.Site, result types.Type) level {
	switch ends := t.ends(call); {
	case model.IsResult(result) && ends == outOfView:
		return unknown
	case model.IsResult(result):
		return levelOf(ends == alwaysRequeues)
	case ends == outOfView:
		return levelOf(makesError(call))
	default:
		return levelOf(ends == alwaysFails)
	}
}

// makesError reports whether a function out of view may be a constructor of errors. Outside the
// standard library that is any which makes one error of a text or of another, and has no context.
func makesError(call *callgraph.Site) bool {
	if role := model.Of(call.Symbol).OnError(); role != model.None {
		return role == model.Formats
	}
	results := call.Common().Signature().Results()
	if results.Len() != 1 || !IsFunction(call) || call.Symbol.IsStandard() || TakesContext(call) {
		return false
	}
	return isPointer(results.At(0).Type()) || slices.ContainsFunc(call.Args, func(arg ir.Value) bool {
		return arg.Type() == types.Typ[types.String] || model.IsError(arg.Type())
	})
}

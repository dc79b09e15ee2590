package errflow

import (
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// roleOf tells what a call does with the error that it is given, be the callee a library's or the project's.
func (t *Tracer) roleOf(call *callgraph.Site) model.Effect {
	if body := call.Body(); body != nil {
		return t.wrapperRole(body)
	}
	if s := t.callee(call); s != nil {
		return s.Role
	}
	return model.Of(call.Symbol).OnError()
}

// wrapperRole tries a function from one error to another on nil, NotFound and any other failure.
func (t *Tracer) wrapperRole(fn *ir.Function) model.Effect {
	if !returnsOnlyError(fn) {
		return model.None
	}
	if role, known := t.roles[fn]; known {
		return role
	}
	t.roles[fn] = model.None
	if t.EffectsIn(fn).Meets(model.Reading) || !t.keepsFailure(fn) || t.try(fn, Success) != Succeeds {
		return model.None
	}
	switch t.try(fn, NotFound) {
	case Succeeds:
		t.roles[fn] = model.DropsNotFound
	case Signals | ReturnsNotFound:
		t.roles[fn] = model.Wraps
	case Signals | ReturnsOther:
		t.roles[fn] = model.Aggregates
	}
	return t.roles[fn]
}

// KeepsFailure reports whether a call runs a function of the user's that returns an error whenever it is given one.
func (t *Tracer) KeepsFailure(call *callgraph.Site) bool {
	if body := call.Body(); body != nil {
		return t.keepsFailure(body)
	}
	return t.callee(call) != nil && t.callee(call).Keeps
}

func (t *Tracer) keepsFailure(fn *ir.Function) bool {
	return returnsOnlyError(fn) && !t.EffectsIn(fn).Meets(model.Changing) && t.try(fn, Failure) == Signals|ReturnsOther
}

func returnsOnlyError(fn *ir.Function) bool {
	return fn.Parent() == nil && fn.Signature.Results().Len() == 1 && model.ErrorResult(fn.Signature) == 0
}

// try runs a function on an error. It has no endings unless it takes just one.
func (t *Tracer) try(fn *ir.Function, err Value) Endings {
	given := slices.DeleteFunc(slices.Clone(fn.Params), func(param *ir.Parameter) bool { return !isError(param) })
	if len(given) != 1 {
		return 0
	}
	return t.newQuery(nil).explore(state{block: fn.Blocks[0], env: map[ir.Value]Value{given[0]: err}}).Endings
}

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
	if fn.Parent() != nil || fn.Signature.Results().Len() != 1 || model.ErrorResult(fn.Signature) < 0 {
		return model.None
	}
	if role, known := t.roles[fn]; known {
		return role
	}
	t.roles[fn] = model.None
	given := slices.DeleteFunc(slices.Clone(fn.Params), func(param *ir.Parameter) bool { return !isError(param) })
	if does := t.EffectsIn(fn); len(given) != 1 || does.Meets(model.Changing) || does.Meets(model.Reading) {
		return model.None
	}
	try := func(err Value) Endings {
		return t.newQuery(nil).explore(state{block: fn.Blocks[0], env: map[ir.Value]Value{given[0]: err}}).Endings
	}
	if try(Failure) != Signals|ReturnsOther || try(Success) != Succeeds {
		return model.None
	}
	switch try(NotFound) {
	case Succeeds:
		t.roles[fn] = model.DropsNotFound
	case Signals | ReturnsNotFound:
		t.roles[fn] = model.Wraps
	case Signals | ReturnsOther:
		t.roles[fn] = model.Aggregates
	}
	return t.roles[fn]
}

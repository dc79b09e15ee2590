package errflow

import (
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// roleOf tells what a call does with the error that it is given, be the callee a library's or the project's.
func (t *tracer) roleOf(call *callgraph.Site) model.Effect {
	if body := call.Body(); body != nil {
		return t.wrapperRole(body)
	}
	if s := t.callee(call); s != nil {
		return s.Role
	}
	return model.Of(call.Symbol).OnError()
}

// wrapperRole tries a function from one error to another on nil, NotFound and any other failure.
func (t *tracer) wrapperRole(fn *ir.Function) model.Effect {
	s := t.summaries[fn]
	if t.tried[fn] || s.Does != 0 || fn.Parent() != nil || fn.Signature.Results().Len() != 1 || model.ErrorResult(fn.Signature) < 0 {
		return s.Role
	}
	t.tried[fn] = true
	given := slices.DeleteFunc(slices.Clone(fn.Params), func(param *ir.Parameter) bool { return !model.IsError(param.Type()) })
	if len(given) != 1 {
		return s.Role
	}
	try := func(err value) endings {
		start := state{block: fn.Blocks[0], env: map[ir.Value]value{given[0]: err}}
		return t.explore(start, nil, map[*ir.BasicBlock]int{}).endings
	}
	if try(failure) != signals|returnsOther || try(success) != succeeds {
		return s.Role
	}
	switch try(notFound) {
	case succeeds:
		s.Role = model.DropsNotFound
	case signals | returnsNotFound:
		s.Role = model.Wraps
	case signals | returnsOther:
		s.Role = model.Aggregates
	}
	return s.Role
}

package errflow

import (
	"go/types"
	"maps"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// exit notes how the function ends. Behind a literal, the path goes on in the code that runs it.
func (p *path) exit(ret *ir.Return) {
	fn := ret.Parent()
	ending, err := p.read(ret)
	var uses []*callgraph.Site
	if fn.Parent() != nil && !ending.has(fails) {
		uses = p.Uses(fn)
	}
	for _, use := range uses {
		switch {
		case repeats(use) && !use.Calls(fn):
			p.resume(use, p.pollError(ret, err))
		case !use.Deferred() && (ending == succeeds || buildir.IsLoopBody(fn)):
			p.resume(use, success)
		default:
			p.end(fn, ending, err)
		}
	}
	if len(uses) == 0 {
		p.end(fn, ending, err)
	}
}

// repeats reports whether the call is a poll or retry, a library's or the project's.
func repeats(call *callgraph.Site) bool {
	return model.Of(call.Symbol).Has(model.CallAgain) ||
		model.ErrorResult(call.Common().Signature()) >= 0 && model.Says(call.Name(), "retry", "retries", "poll", "backoff")
}

// read tells what a return statement says of the failure, and returns its error.
func (p *path) read(ret *ir.Return) (endings, value) {
	var ending endings
	err := success
	for i, result := range ret.Results {
		v := p.eval(result)
		own := requeues
		switch {
		case model.IsError(result.Type()):
			v.due = v.due || p.parted()
			own, err = fails, v
		case model.IsResult(result.Type()):
			v.due = v.due || p.parted()
		case p.eval(returned(ret, i)).due || p.parted() && p.differs(ret, i):
			v = unsure
		case !p.asksAgain(ret, i):
			continue
		}
		if v.level != zero && v.due {
			ending |= signals
		} else if v.level != zero {
			ending |= own
		}
	}
	if ending == 0 {
		ending = succeeds
	}
	return ending, err
}

// differs reports whether success would return something else as one of the results.
func (p *path) differs(ret *ir.Return, index int) bool {
	return slices.ContainsFunc(p.layoutOf(ret.Parent()).returns, func(other *ir.Return) bool {
		return !p.apart(other.Block()) && !same(returned(other, index), returned(ret, index))
	})
}

// asksAgain reports whether a result of the project's own kind is named as a requeue or a failure.
func (p *path) asksAgain(ret *ir.Return, index int) bool {
	again := func(name string) bool { return model.Says(name, "requeue", "retry", "error", "err", "fail", "failed") }
	if again(ret.Parent().Signature.Results().At(index).Name()) || model.TypeSymbol(ret.Results[index].Type()) == "time.Duration" {
		return p.eval(ret.Results[index]).level == set
	}
	switch v := buildir.Bare(returned(ret, index)).(type) {
	case *ir.Call:
		return again(p.At(v).Name())
	case *ir.CompositeValue:
		for i, field := range v.Values {
			if declared := buildir.FieldOf(v.Type(), i); declared != nil && !isZero(field) && (again(declared.Name()) || model.IsResult(field.Type())) {
				return true
			}
		}
	}
	return false
}

// pollError returns what a poll makes of its function's results.
func (p *path) pollError(ret *ir.Return, err value) value {
	if err.level != zero || len(ret.Results) == 0 || !types.Identical(ret.Results[0].Type(), types.Typ[types.Bool]) {
		return err
	}
	switch done := p.eval(ret.Results[0]); {
	case done.level == set:
		return success
	case done.level == zero && (done.due || p.parted() && p.differs(ret, 0)):
		return failure
	case done.due || p.logged:
		return unsure
	}
	return success
}

func (p *path) resume(use *callgraph.Site, err value) {
	fn := p.block.Parent()
	env := maps.Clone(p.env)
	maps.DeleteFunc(env, func(v ir.Value, _ value) bool { return v.Parent() == fn })
	next := p.stateAfter(use, env)
	next.logged, next.noted, next.removed, next.stored = p.logged, p.noted, p.removed, p.stored
	if result := use.Err(); result != nil {
		env[result] = err
	}
	if err.due && err.level != zero {
		p.outcome.poll = use
	}
	p.next = append(p.next, next)
}

func (p *path) end(fn *ir.Function, ending endings, err value) {
	if err.due && err.level != zero {
		p.outcome.reporter = fn
		switch {
		case err.level == unknown:
			ending |= returnsUnsure
		case err.notFound:
			ending |= returnsNotFound
		default:
			ending |= returnsOther
		}
	}
	if p.stored && ending.has(signals) {
		ending = ending&^signals | signalsLate
	}
	if p.noted && !p.removed {
		ending |= escapes
	}
	for v, known := range p.env {
		if known.due && v.Parent() != fn {
			ending |= escapes
		}
	}
	p.outcome.endings |= ending
}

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

// exit notes how the function ends. Behind a callback, the path goes on in the code that runs it.
func (p *path) exit(ret *ir.Return) {
	fn := ret.Parent()
	ending, err := p.read(ret)
	for _, call := range p.Deferred(fn) {
		if ending == Succeeds && p.mark(call.CallInstruction)&ProceedsAtExit != 0 && buildir.Precedes(call.CallInstruction, ret) {
			p.outcome = p.outcome.with(Outcome{Step: call.CallInstruction})
		}
	}
	var uses []*callgraph.Site
	if !ending.Has(Fails) && p.isCallback(fn) {
		uses = p.Uses(fn)
	}
	for _, use := range uses {
		switch {
		case p.Repeats(use) && !use.Calls(fn):
			p.resume(use, use.Err(), p.pollError(ret, err))
		case !use.Deferred() && (ending == Succeeds || buildir.IsLoopBody(fn)):
			p.resume(use, use.Err(), Success)
		case model.Of(use.Symbol).Has(model.CallAsync) && isLocalGroup(use.Args[0]):
			p.resume(use, use.Args[0], err)
		default:
			p.end(ret, ending, err)
		}
	}
	if len(uses) == 0 {
		p.end(ret, ending, err)
	}
}

// isCallback reports whether fn is a literal, or is declared but only used as one would be:
//
//	wait.PollUntilContextCancel(ctx, time.Second, true, step.done)
//	go r.sweep(ctx)
func (t *Tracer) isCallback(fn *ir.Function) bool {
	return fn.Parent() != nil || !slices.ContainsFunc(t.Uses(fn), func(use *callgraph.Site) bool {
		_, started := use.CallInstruction.(*ir.Go)
		return !started && (use.Calls(fn) || !t.Repeats(use) && !model.Of(use.Symbol).Has(model.CallAsync, model.CallNow))
	})
}

// isLocalGroup reports whether every use of an errgroup is a use of this one value.
func isLocalGroup(group ir.Value) bool {
	switch group.(type) {
	case *ir.Alloc, *ir.Extract:
		return true
	}
	return false
}

// read tells what a return statement says of the failure, and returns its error.
func (p *path) read(ret *ir.Return) (Endings, Value) {
	var ending Endings
	err := Success
	for i, result := range ret.Results {
		v := p.eval(result)
		own := Requeues
		switch {
		case model.IsError(result.Type()):
			v.tainted = v.tainted || p.diverged()
			own, err = Fails, v
		case model.IsResult(result.Type()):
			v.tainted = v.tainted || p.diverged()
		case p.eval(Returned(ret, i)).tainted || p.diverged() && p.differs(ret, i):
			v = unsure
		case p.marks&Commits == 0 && p.asksAgain(ret, i):
			v.level = nonzero
		default:
			continue
		}
		if v.level != zero && v.tainted {
			ending |= Signals
		} else if v.level != zero {
			ending |= own
		}
	}
	if ending == 0 {
		ending = Succeeds
	}
	return ending, err
}

// differs reports whether success would return something else as one of the results.
func (p *path) differs(ret *ir.Return, index int) bool {
	return slices.ContainsFunc(p.Returns(ret.Parent()), func(other *ir.Return) bool {
		return !p.onlyOnFailure(other.Block()) && !Same(Returned(other, index), Returned(ret, index))
	})
}

// asksAgain reports whether a result of the project's own kind asks for a requeue, whatever the call returned.
func (p *path) asksAgain(ret *ir.Return, index int) bool {
	result := Returned(ret, index)
	known := p.eval(result).level
	_, constant := result.(*ir.Const)
	_, basic := result.Type().Underlying().(*types.Basic)
	switch {
	case isDuration(result):
		return known == nonzero
	case result.Type() == types.Typ[types.Bool]:
		return known != unknown && p.requestsRequeue(resultValue{ret.Parent(), index, known})
	case constant && basic && model.TypeSymbol(result.Type()) != "":
		return (known == nonzero || len(p.Uses(ret.Parent())) > 0) && p.requestsRequeue(resultValue{ret.Parent(), index, unknown})
	}
	return p.holdsRequeue(result)
}

// pollError returns what a poll makes of its function's results.
func (p *path) pollError(ret *ir.Return, err Value) Value {
	if err.level != zero || len(ret.Results) == 0 || !types.Identical(ret.Results[0].Type(), types.Typ[types.Bool]) {
		return err
	}
	switch done := p.eval(ret.Results[0]); {
	case done.level == nonzero:
		return Success
	case done.level == zero && (done.tainted || p.diverged() && p.differs(ret, 0)):
		return Failure
	case done.tainted || p.logged:
		return unsure
	}
	return Success
}

// resume goes on behind the call that ran the function, with an error in one of that call's values.
func (p *path) resume(use *callgraph.Site, holder ir.Value, err Value) {
	fn := p.block.Parent()
	env := maps.Clone(p.env)
	maps.DeleteFunc(env, func(v ir.Value, _ Value) bool { return v.Parent() == fn })
	next := p.stateAfter(use, env)
	next.logged, next.inStatus, next.marks = p.logged, p.inStatus, p.marks
	if holder != nil {
		env[holder] = err
	}
	if err.tainted && err.level != zero && p.Repeats(use) {
		p.outcome.Via = use
	}
	p.next = append(p.next, next)
}

func (p *path) end(ret *ir.Return, ending Endings, err Value) {
	fn := ret.Parent()
	if err.tainted && err.level != zero {
		p.outcome.Reporter = fn
		switch {
		case err.level == unknown:
			ending |= ReturnsUnsure
		case err.notFound:
			ending |= ReturnsNotFound
		default:
			ending |= ReturnsOther
		}
	}
	if p.marks&Commits != 0 && ending.Has(Signals) {
		ending = ending&^Signals | SignalsLate
	}
	if p.inStatus && p.marks&Proceeds == 0 {
		ending |= Escapes
	}
	for v, known := range p.env {
		if known.tainted && v.Parent() != fn { // a captured variable
			ending |= Escapes
		}
	}
	if ending.Has(Succeeds) {
		p.outcome.Flags = p.outcome.Flags.with(p.flagsOf(ret))
	}
	if p.outcome.Endings |= ending; ending.Has(Signals | Escapes) {
		p.outcome = p.outcome.with(Outcome{Witness: ret})
	}
}

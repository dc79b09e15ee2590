package errflow

import (
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// readsFailure reports whether a call runs a literal that reads a variable which holds the failure.
func (p *path) readsFailure(call *callgraph.Site) bool {
	for _, literal := range slices.Concat(call.Bodies, call.Passed) {
		for _, free := range literal.FreeVars {
			if p.env[p.Variable(free)].tainted && p.readsFirst(free) {
				return true
			}
		}
	}
	return false
}

func (t *Tracer) readsFirst(variable *ir.FreeVar) bool {
	uses := t.usesOf(variable)
	assigns := func(use ir.Instruction) bool {
		store, ok := use.(*ir.Store)
		return ok && store.Addr == variable
	}
	return slices.ContainsFunc(uses, func(use ir.Instruction) bool {
		return !assigns(use) && !slices.ContainsFunc(uses, func(first ir.Instruction) bool { return assigns(first) && buildir.Precedes(first, use) })
	})
}

// runDefers lets deferred calls see the failure, and change the reconcile's result.
func (p *path) runDefers() {
	for _, call := range p.Deferred(p.block.Parent()) {
		if p.readsFailure(call) || p.anyTainted(call) && !onlyObserves(p.Does(call)) {
			p.escape(call.CallInstruction)
		}
		for _, literal := range call.Bodies {
			for _, free := range literal.FreeVars {
				if model.IsResult(free.Type()) && p.setsRequeue(free) {
					p.env[p.Variable(free)] = Value{tainted: p.eval(free).tainted}
				}
			}
		}
	}
}

// setsRequeue reports whether a literal may ask for a requeue, where no error has occurred, through a captured result.
func (p *path) setsRequeue(address ir.Value) bool {
	return slices.ContainsFunc(p.usesOf(address), func(use ir.Instruction) bool {
		switch use := use.(type) {
		case *ir.FieldAddr:
			return p.setsRequeue(use)
		case *ir.Store:
			return p.prior(use.Val) != zero && p.IsErrorFree(use.Block())
		}
		return false
	})
}

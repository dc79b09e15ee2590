package errflow

import (
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
)

// IsOverwritten reports whether a later call, or the same in a loop's next round, may take the
// error's variable before anything has looked at it. Another path may well return the error:
//
//	err := send(a)
//	if b != nil { err = send(b) }
//	return err
func (t *Tracer) IsOverwritten(call *callgraph.Site) bool {
	return call.Err() != nil && t.overwrites(call, call.Err(), map[ir.Value]bool{})
}

func (t *Tracer) overwrites(call *callgraph.Site, err ir.Value, seen map[ir.Value]bool) bool {
	if seen[err] {
		return false
	}
	seen[err] = true
	home, uses := call.Block(), t.usesOf(err)
	if phi, ok := err.(*ir.Phi); ok && phi.Block().SCC == home.SCC && buildir.InLoop(home) {
		if t.isReadInLoop(phi) {
			return false
		}
		if phi.Block().Dominates(home) {
			return true
		}
	}
	if slices.ContainsFunc(uses, func(use ir.Instruction) bool { return !merges(use) }) {
		return false
	}
	return slices.ContainsFunc(uses, func(use ir.Instruction) bool {
		phi := use.(*ir.Phi)
		return slices.ContainsFunc(phi.Edges, func(edge ir.Value) bool {
			later := t.At(edge)
			return later != nil && later != call && buildir.Leads(call.CallInstruction, later.CallInstruction) &&
				!Excludes(call.CallInstruction, later.CallInstruction)
		}) || t.overwrites(call, phi, seen)
	})
}

func merges(use ir.Instruction) bool {
	_, ok := use.(*ir.Phi)
	return ok
}

func (t *Tracer) isReadInLoop(variable *ir.Phi) bool {
	return slices.ContainsFunc(t.usesOf(variable), func(use ir.Instruction) bool {
		return !merges(use) && use.Block().SCC == variable.Block().SCC
	})
}

// IsForgotten reports whether a loop that goes on after a failure passes on only its last round's error:
//
//	for _, item := range items {
//		if err = send(item); err != nil { log.Print(err) }
//	}
//	return err
func (t *Tracer) IsForgotten(call *callgraph.Site) bool {
	start := t.stateAfter(call, map[ir.Value]Value{})
	if start.forgets = t.lastError(call); start.forgets == nil {
		return false
	}
	o := t.search(start, call, Failure)
	return o.Has(Succeeds) && !o.Has(Signals|SignalsLate|Escapes|Retries)
}

// lastError returns the variable to which each round of a loop over objects assigns the call's
// error, failed or not, and that only the code behind the loop reads. It is nil if there is none.
func (t *Tracer) lastError(call *callgraph.Site) *ir.Phi {
	home := call.Block()
	if call.Err() == nil || !buildir.InLoop(home) || !slices.ContainsFunc(call.Args, func(arg ir.Value) bool { return t.PlaceOf(arg).IsElement() }) {
		return nil
	}
	for _, use := range *call.Err().Referrers() {
		phi, ok := use.(*ir.Phi)
		if !ok || phi.Block().SCC != home.SCC || !phi.Block().Dominates(home) || t.isReadInLoop(phi) {
			continue
		}
		keepsOlder := false
		for i, pred := range phi.Block().Preds {
			keepsOlder = keepsOlder || home.Dominates(pred) && phi.Edges[i] != call.Err()
		}
		if !keepsOlder {
			return phi
		}
	}
	return nil
}

// IsRead reports whether anything looks at a call's error before its variable is assigned again.
func (t *Tracer) IsRead(call *callgraph.Site) bool {
	return call.Err() != nil && slices.ContainsFunc(t.usesOf(call.Err()), func(use ir.Instruction) bool {
		store, ok := use.(*ir.Store)
		if !ok || store.Addr.Referrers() == nil {
			return true
		}
		uses := t.usesOf(store.Addr)
		return slices.ContainsFunc(uses, func(load ir.Instruction) bool {
			_, loads := load.(*ir.Load)
			return loads && buildir.Leads(store, load) && !slices.ContainsFunc(uses, func(other ir.Instruction) bool {
				_, assigns := other.(*ir.Store)
				return assigns && buildir.Precedes(store, other) && buildir.Precedes(other, load)
			})
		})
	})
}

// IsBypassed reports whether a step that Proceeds lies only on paths that never look at a call's error:
//
//	err := send(a)
//	if first { return errors.Join(err, note()) }
//	proceed()
func (t *Tracer) IsBypassed(call *callgraph.Site, step ir.Instruction) bool {
	if step == nil || step.Parent() != call.Parent() || call.Err() == nil || len(otherResults(call)) > 0 {
		return false
	}
	var steps []ir.Instruction
	for instruction := range buildir.Instructions(call.Parent()) {
		if t.mark(instruction)&Proceeds != 0 {
			steps = append(steps, instruction)
		}
	}
	return !slices.ContainsFunc(t.usesOf(call.Err()), func(use ir.Instruction) bool {
		return merges(use) || slices.ContainsFunc(steps, func(step ir.Instruction) bool { return buildir.Leads(use, step) || buildir.Leads(step, use) })
	})
}

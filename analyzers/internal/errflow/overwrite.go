package errflow

import (
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/calls"
)

// isOverwritten reports whether a later call, or the same in a loop's next round, may take the
// error's variable before anything has looked at it. Another path may well return the error.
func (t *tracer) isOverwritten(call *calls.Call) bool {
	return call.Err() != nil && t.overwrites(call, call.Err(), map[ir.Value]bool{})
}

func (t *tracer) overwrites(call *calls.Call, err ir.Value, seen map[ir.Value]bool) bool {
	if seen[err] {
		return false
	}
	seen[err] = true
	home, uses := call.Block(), *err.Referrers()
	merges := func(use ir.Instruction) bool {
		_, ok := use.(*ir.Phi)
		return ok
	}
	if phi, ok := err.(*ir.Phi); ok && phi.Block().SCC == home.SCC && calls.InLoop(home) {
		if slices.ContainsFunc(uses, func(use ir.Instruction) bool { return !merges(use) && use.Block().SCC == home.SCC }) {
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
			return later != nil && later != call && calls.Leads(call.CallInstruction, later.CallInstruction) &&
				!excludes(call.CallInstruction, later.CallInstruction)
		}) || t.overwrites(call, phi, seen)
	})
}

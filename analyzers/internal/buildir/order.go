package buildir

import (
	"slices"

	"honnef.co/go/tools/go/ir"
)

// InLoop reports whether a block can run again in one call of its function.
func InLoop(b *ir.BasicBlock) bool { return len(b.SCC.Blocks) > 1 || slices.Contains(b.Succs, b) }

// IsLoopBody reports whether fn is the body of a range over a function.
func IsLoopBody(fn *ir.Function) bool { return fn.Parent() != nil && fn.Synthetic != "" }

// Leads reports whether b can run after a, in one function.
func Leads(a, b ir.Instruction) bool {
	if a.Block() == b.Block() {
		return a.ID() < b.ID() || InLoop(a.Block())
	}
	return a.Parent() == b.Parent() && a.Block().Reaches(b.Block())
}

// Precedes reports whether a has always run when b does, in one function.
func Precedes(a, b ir.Instruction) bool {
	if a.Block() == b.Block() {
		return a.ID() < b.ID()
	}
	return a.Parent() == b.Parent() && a.Block().Dominates(b.Block())
}

// Outermost returns the declared function that holds fn, or fn itself.
func Outermost(fn *ir.Function) *ir.Function {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	return fn
}

package buildir

import (
	"go/constant"
	"iter"
	"slices"

	"honnef.co/go/tools/go/ir"
)

// Succs returns the successors of a block that a constant does not rule out:
//
//	const verbose = false
//	if verbose { … } // is left out
func Succs(b *ir.BasicBlock) []*ir.BasicBlock {
	switch control := b.Control().(type) {
	case *ir.If:
		if cond, ok := control.Cond.(*ir.Const); ok && cond.Value != nil {
			if constant.BoolVal(cond.Value) {
				return b.Succs[:1]
			}
			return b.Succs[1:]
		}
	case *ir.ConstantSwitch:
		if tag, ok := control.Tag.(*ir.Const); ok && tag.Value != nil {
			taken := slices.IndexFunc(control.Conds, func(cond ir.Value) bool {
				value, ok := cond.(*ir.Const)
				return ok && value.Value != nil && value.Value.ExactString() == tag.Value.ExactString()
			})
			if taken < 0 {
				taken = slices.Index(control.Conds, nil)
			}
			if taken >= 0 {
				return b.Succs[taken : taken+1]
			}
		}
	}
	return b.Succs
}

// reachable tells by their index which blocks can run. It is nil where no constant decides a branch.
func reachable(fn *ir.Function) []bool {
	if !slices.ContainsFunc(fn.Blocks, func(b *ir.BasicBlock) bool { return len(b.Succs) > 1 && len(Succs(b)) == 1 }) {
		return nil
	}
	reached := make([]bool, len(fn.Blocks))
	for pending := fn.Blocks[:1:1]; len(pending) > 0; pending = pending[1:] {
		if b := pending[0]; !reached[b.Index] {
			reached[b.Index] = true
			pending = append(pending, Succs(b)...)
		}
	}
	return reached
}

// Instructions yields the instructions of a function that can run without a recovered panic.
func Instructions(fn *ir.Function) iter.Seq[ir.Instruction] {
	return func(yield func(ir.Instruction) bool) {
		reached := reachable(fn)
		for _, block := range fn.Blocks {
			if block.SCC == nil || reached != nil && !reached[block.Index] {
				continue
			}
			for _, instruction := range block.Instrs {
				if !yield(instruction) {
					return
				}
			}
		}
	}
}

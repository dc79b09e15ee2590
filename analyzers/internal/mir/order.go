package mir

import (
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
)

// order returns the reachable blocks in reverse postorder, with each loop's body ahead of what
// follows the loop, and how many loops each block is in.
func order(fn *ir.Function) (blocks []*ir.BasicBlock, depth []int) {
	depth = loopDepths(fn)
	seen := make([]bool, len(fn.Blocks))
	var visit func(*ir.BasicBlock)
	visit = func(b *ir.BasicBlock) {
		seen[b.Index] = true
		succs := slices.Clone(buildir.Succs(b))
		slices.Reverse(succs)
		slices.SortStableFunc(succs, func(x, y *ir.BasicBlock) int { return depth[x.Index] - depth[y.Index] })
		for _, succ := range succs {
			if !seen[succ.Index] {
				visit(succ)
			}
		}
		blocks = append(blocks, b)
	}
	visit(fn.Blocks[0])
	slices.Reverse(blocks)
	return blocks, depth
}

func loopDepths(fn *ir.Function) []int {
	depth := make([]int, len(fn.Blocks))
	latest := make([]*ir.BasicBlock, len(fn.Blocks)) // the loop that counted each block last
	for _, header := range fn.Blocks {
		var pending []*ir.BasicBlock
		for _, pred := range header.Preds {
			if header.Dominates(pred) {
				pending = append(pending, pred)
			}
		}
		for len(pending) > 0 {
			b := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			if latest[b.Index] == header {
				continue
			}
			latest[b.Index] = header
			depth[b.Index]++
			if b != header {
				pending = append(pending, b.Preds...)
			}
		}
	}
	return depth
}

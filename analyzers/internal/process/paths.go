package process

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
)

// successors returns where a block goes as long as nothing fails.
func successors(b *mir.Block) []*mir.Block {
	if b.OnError {
		return b.Succs[1:]
	}
	return b.Succs
}

// after returns the nodes that follow one in its block.
func after(n *mir.Node) []*mir.Node { return n.Block.Nodes[n.ID-n.Block.Nodes[0].ID+1:] }

// A cursor is a place in a function, ahead of some of a block's nodes.
type cursor struct {
	block *mir.Block
	ahead []*mir.Node
}

func entry(fn *mir.Func) cursor { return cursor{fn.Blocks[0], fn.Blocks[0].Nodes} }

func behind(n *mir.Node) cursor { return cursor{n.Block, after(n)} }

// walk visits the nodes that can run from a cursor on, and goes no further where visit says stop.
// It reports whether some path ends in a call that never returns, or in a panic.
func (c cursor) walk(next func(*mir.Block) []*mir.Block, visit func(*mir.Node) (stop bool)) (aborts bool) {
	seen := map[*mir.Block]bool{}
	for pending := []cursor{c}; len(pending) > 0; pending = pending[1:] {
		at := pending[0]
		if slices.ContainsFunc(at.ahead, visit) {
			continue
		}
		aborts = aborts || len(at.block.Succs) == 0 && !slices.ContainsFunc(at.ahead, isReturn)
		for _, block := range next(at.block) {
			if !seen[block] {
				seen[block] = true
				pending = append(pending, cursor{block, block.Nodes})
			}
		}
	}
	return aborts
}

func isReturn(n *mir.Node) bool { return n.Op == mir.Return }

// leadsTo reports whether, as long as nothing fails, a node is sure to run before the function returns.
func (c cursor) leadsTo(n *mir.Node) bool {
	reached, missed := false, false
	c.walk(successors, func(other *mir.Node) bool {
		reached = reached || other == n
		missed = missed || isReturn(other)
		return other == n || missed
	})
	return reached && !missed
}

// Precedes reports whether one node has always run when another of its function does.
func Precedes(first, second *mir.Node) bool {
	missed := false
	entry(first.Func()).walk(func(b *mir.Block) []*mir.Block { return b.Succs }, func(n *mir.Node) bool {
		missed = missed || n == second
		return n == first || missed
	})
	return !missed
}

package mir

import "slices"

// Reaches reports whether, within one function, execution can go from one node on to another.
func Reaches(from, to *Node) bool {
	if from.ID < to.ID && (from.Block == to.Block || from.Block.Index == 0) {
		return true
	}
	if to.Block.Index <= from.Block.Index && (!from.Block.InLoop || !to.Block.InLoop) {
		return false
	}
	seen := map[*Block]bool{}
	pending := append([]*Block(nil), from.Block.Succs...)
	for len(pending) > 0 && !seen[to.Block] {
		block := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if !seen[block] && (block.Index <= to.Block.Index || block.InLoop && to.Block.InLoop) {
			seen[block] = true
			pending = append(pending, block.Succs...)
		}
	}
	return seen[to.Block]
}

// SameLoop reports whether two nodes of a function run in the rounds of one loop.
func SameLoop(a, b *Node) bool {
	return a.Block.InLoop && b.Block.InLoop && (a.Block == b.Block || Reaches(a, b) && Reaches(b, a))
}

// Precedes reports whether one node has always run when another of its function does.
func Precedes(first, second *Node) bool {
	missed := false
	Entry(first.Func()).Walk(AnyWay, func(n *Node) bool {
		missed = missed || n == second
		return n == first || missed
	})
	return !missed
}

// A Cursor is a place in a function, ahead of some of a block's nodes.
type Cursor struct {
	block *Block
	ahead []*Node
}

// Entry returns the place where a function begins.
func Entry(fn *Func) Cursor { return Start(fn.Blocks[0]) }

// Start returns the place where a block begins.
func Start(b *Block) Cursor { return Cursor{b, b.Nodes} }

// Behind returns the place right after a node.
func Behind(n *Node) Cursor { return Cursor{n.Block, n.Block.Nodes[n.ID-n.Block.Nodes[0].ID+1:]} }

// AnyWay returns all that can follow a block.
func AnyWay(b *Block) []*Block { return b.Succs }

// WithoutErrors returns what follows a block as long as nothing fails.
func WithoutErrors(b *Block) []*Block {
	if b.OnError {
		return b.Succs[1:]
	}
	return b.Succs
}

// Walk visits the nodes that can run from the cursor on, and goes no further where visit says stop.
// It reports whether some path ends in a call that never returns, or in a panic.
func (c Cursor) Walk(next func(*Block) []*Block, visit func(*Node) (stop bool)) (aborts bool) {
	seen := map[*Block]bool{}
	for pending := []Cursor{c}; len(pending) > 0; pending = pending[1:] {
		at := pending[0]
		if slices.ContainsFunc(at.ahead, visit) {
			continue
		}
		aborts = aborts || len(at.block.Succs) == 0 && !slices.ContainsFunc(at.ahead, func(n *Node) bool { return n.Op == Return })
		for _, block := range next(at.block) {
			if !seen[block] {
				seen[block] = true
				pending = append(pending, Cursor{block, block.Nodes})
			}
		}
	}
	return aborts
}

// LeadsTo reports whether, as long as nothing fails, a node is sure to run before the function returns.
func (c Cursor) LeadsTo(n *Node) bool {
	reached, missed := false, false
	c.Walk(WithoutErrors, func(other *Node) bool {
		reached = reached || other == n
		missed = missed || other.Op == Return
		return other == n || missed
	})
	return reached && !missed
}

// Ends reports whether any path from the cursor leaves the function or the process.
func (c Cursor) Ends() bool {
	returns := false
	return c.Walk(AnyWay, func(n *Node) bool {
		returns = returns || n.Op == Return
		return returns
	}) || returns
}

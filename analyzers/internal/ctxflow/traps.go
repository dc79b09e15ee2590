package ctxflow

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// ways gives the successors of a block that execution may take.
type ways func(*mir.Block) []*mir.Block

// WaysOn returns the successors of a block, but for a select's case on a channel that nothing closes
// or sends on, and the branch for the close of a channel that stays open.
func WaysOn(g *callgraph.Graph, b *mir.Block) []*mir.Block {
	if len(b.Cases) > 0 {
		return casesWhere(b, func(channel *mir.Node) bool { return channel == nil || !IsEndless(g, channel) })
	}
	if channel := tested(b); channel != nil && staysOpen(g, channel) {
		return b.Succs[:1]
	}
	return b.Succs
}

func casesWhere(b *mir.Block, wanted func(channel *mir.Node) bool) (succs []*mir.Block) {
	for i, channel := range b.Cases {
		if wanted(channel) {
			succs = append(succs, b.Succs[i])
		}
	}
	return succs
}

// WaitsForever reports whether a node is a receive, select or library call that never returns unless it fails.
func WaitsForever(g *callgraph.Graph, n *mir.Node) bool {
	if n.Op == mir.Receive {
		return n.Int == 0 && !slices.ContainsFunc(n.Args, func(channel *mir.Node) bool { return !IsEndless(g, channel) })
	}
	if n.Op != mir.Call {
		return false
	}
	call := g.Target(n)
	return call.Does(model.RunForever) || ServesForever(g, call) || call.Does(model.RunLoop) && IsEndless(g, Of(call))
}

// IsTrap reports whether a node is the head of a loop that has no way out.
func IsTrap(g *callgraph.Graph, n *mir.Node) bool {
	return isTrap(g, n, func(b *mir.Block) []*mir.Block { return WaysOn(g, b) })
}

func isTrap(g *callgraph.Graph, head *mir.Node, next ways) bool {
	if head.Op != mir.Loop {
		return false
	}
	inside, leaves := loopOf(head), false
	for _, b := range head.Func().Blocks {
		isOutside := func(succ *mir.Block) bool { return !inside[succ] }
		leaves = leaves || inside[b] && slices.ContainsFunc(b.Succs, isOutside) && isTaken(head, b, next) && slices.ContainsFunc(next(b), isOutside)
	}
	return !leaves && !slices.ContainsFunc(slices.Collect(head.Func().Nodes()), func(n *mir.Node) bool { return inside[n.Block] && neverReturns(g, n) })
}

// neverReturns reports whether a node calls a function of the user's that ends the process, or has a loop to answer for itself.
func neverReturns(g *callgraph.Graph, n *mir.Node) bool {
	if n.Op != mir.Call || g.Target(n).Func == nil {
		return false
	}
	return !slices.ContainsFunc(slices.Collect(g.Target(n).Func.Nodes()), func(n *mir.Node) bool { return n.Op == mir.Return })
}

// isTaken reports whether execution can go from a node to a block.
func isTaken(from *mir.Node, to *mir.Block, next ways) bool {
	taken := false
	mir.Behind(from).Walk(func(b *mir.Block) []*mir.Block {
		if taken = taken || b == to; taken || !b.InLoop {
			return nil
		}
		return next(b)
	}, func(*mir.Node) bool { return false })
	return taken
}

// loopOf returns the blocks of a loop, those of the loops in it too.
func loopOf(head *mir.Node) map[*mir.Block]bool {
	inside := map[*mir.Block]bool{head.Block: true}
	pending := slices.DeleteFunc(slices.Clone(head.Block.Preds), func(b *mir.Block) bool { return b.Index < head.Block.Index })
	for ; len(pending) > 0; pending = pending[1:] {
		if b := pending[0]; !inside[b] {
			inside[b] = true
			pending = append(pending, b.Preds...)
		}
	}
	return inside
}

// loopsAround returns the heads of the loops that hold a node, the outermost first.
func loopsAround(n *mir.Node) (heads []*mir.Node) {
	for head := range n.Func().Nodes() {
		if n.Block.InLoop && head.Op == mir.Loop && loopOf(head)[n.Block] {
			heads = append(heads, head)
		}
	}
	return heads
}

// trapsIn returns the outermost loops of a function that have no way out for a goroutine with that
// regard for its context. A channel that the stop leaves silent is none unless the context is watched. Nor
// is a failure that the context cannot cause, in a loop that waits on channels which stay open:
//
//	for range ticker.C {
//		if err := renew(); err != nil { return err }
//	}
func trapsIn(g *callgraph.Graph, fn *mir.Func, heed regard) (traps []*mir.Node) {
	for head := range fn.Nodes() {
		if head.Op != mir.Loop || slices.ContainsFunc(traps, func(outer *mir.Node) bool { return loopOf(outer)[head.Block] }) {
			continue
		}
		if isTrap(g, head, func(b *mir.Block) []*mir.Block {
			switch {
			case b.OnError && heed == logs && ticks(g, head):
				return mir.WithoutErrors(b)
			case len(b.Cases) > 0 && heed != watches:
				return casesWhere(b, func(channel *mir.Node) bool {
					return channel == nil || !IsEndless(g, channel) && (channel.Type != mir.Signal || !staysSilent(g, channel, head))
				})
			}
			return WaysOn(g, b)
		}) {
			traps = append(traps, head)
		}
	}
	return traps
}

func ticks(g *callgraph.Graph, head *mir.Node) bool {
	for n := range head.Func().Nodes() {
		if n.Op == mir.Receive && n.Int == 0 && mir.SameLoop(head, n) &&
			!slices.ContainsFunc(n.Args, func(channel *mir.Node) bool { return !staysOpen(g, channel) }) {
			return true
		}
	}
	return false
}

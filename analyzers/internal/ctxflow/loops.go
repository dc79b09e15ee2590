package ctxflow

import (
	"cmp"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// placeInOwnLoop reports whether a wait outside reconcilers and Runnables holds up a loop that is
// meant to stop, and that something may wait for, or is a retry that the stop never ends:
//
//	for { select { case <-ctx.Done(): return; case e := <-events: handle(e) } } // handle sleeps
//	go func() { for connect(ctx) != nil { time.Sleep(time.Second) } }()
func (w *Wait) placeInOwnLoop(g *callgraph.Graph) bool {
	var site *mir.Node
	awaited, detached := false, false
	for lead := range g.Ascend(cmp.Or(w.Supply, w.Call), HeldUp(g)) {
		if site == nil && g.Here(lead) {
			site = lead
		}
		awaited = awaited || g.Here(lead) && (isStoppableRound(g, lead) || isEventRound(g, lead)) && isAwaited(g, lead)
		detached = detached || Spawns(g, lead) && len(HeldUp(g)(lead)) == 0
	}
	switch {
	case site == nil, slices.ContainsFunc(loopsAround(w.Call), func(head *mir.Node) bool { return IsTrap(g, head) }):
		return false
	case w.Supply != nil && !g.Here(w.Call):
		return false // most often a library's brief retry, at each of its many calls
	case awaited:
	case detached && g.Here(w.Call) && g.RolesAt(w.Call, nil)&(callgraph.Reconciles|callgraph.Runs) == 0 && retriesForever(g, w.Call):
	default:
		return false
	}
	if w.Site = site; g.Here(w.Call) {
		w.Site = w.Call
	}
	return true
}

// isStoppableRound reports whether a node runs in each round of a loop that a context or stop channel ends.
func isStoppableRound(g *callgraph.Graph, n *mir.Node) bool {
	if g.Effects(n).Has(model.RunLoop) {
		return !IsEndless(g, Of(g.Target(n)))
	}
	return slices.ContainsFunc(loopsAround(n), func(head *mir.Node) bool {
		inside := loopOf(head)
		leaves := func(b *mir.Block) bool { return !inside[b] }
		return slices.ContainsFunc(head.Func().Blocks, func(b *mir.Block) bool {
			asksErr := b.OnError && slices.ContainsFunc(b.Succs, leaves) && slices.ContainsFunc(b.Nodes, func(n *mir.Node) bool {
				return n.Op == mir.Call && n.Does(model.AskContext) && isStop(g, Of(g.Target(n)))
			})
			return inside[b] && (asksErr || slices.ContainsFunc(casesWhere(b, func(c *mir.Node) bool { return isStop(g, c) }), leaves))
		})
	})
}

// isEventRound reports whether a node runs for each item of a channel that will be closed, such as a
// watch's, in a function that is given a context or stop channel.
func isEventRound(g *callgraph.Graph, n *mir.Node) bool {
	ranges := slices.ContainsFunc(loopsAround(n), func(head *mir.Node) bool {
		events := tested(head.Block)
		return events != nil && !staysOpen(g, events)
	})
	for fn := n.Func(); ranges && fn != nil; fn = fn.Parent {
		if slices.ContainsFunc(fn.Params, func(param *mir.Node) bool { return isStop(g, param) }) {
			return true
		}
	}
	return false
}

// isStop reports whether a value is a context or stop channel that shutdown may end.
func isStop(g *callgraph.Graph, n *mir.Node) bool {
	return n != nil && (n.Kind == mir.Context || n.Type == mir.Signal) && !IsEndless(g, n) && !HasDeadline(g, n)
}

// isAwaited reports whether main is held up by a node, or a function that importers may call and wait for.
func isAwaited(g *callgraph.Graph, n *mir.Node) bool {
	for lead := range g.Ascend(n, HeldUp(g)) {
		fn := lead.Func()
		isRoot := isMain(fn) || g.Exposed(fn.Name) && len(g.Leads(fn)) == 0 || lead.Op == mir.Store && model.IsCommandBody(lead.Args[0].Name)
		if isRoot && !Spawns(g, lead) && lead.Op != mir.Box {
			return true
		}
	}
	return false
}

// retriesForever reports whether a wait is in a loop that only success ends, of calls that are given a
// context and so fail for good once that has ended.
func retriesForever(g *callgraph.Graph, wait *mir.Node) bool {
	return slices.ContainsFunc(loopsAround(wait), func(head *mir.Node) bool {
		return isTrap(g, head, func(b *mir.Block) []*mir.Block {
			if b.OnError && slices.ContainsFunc(b.Nodes, func(n *mir.Node) bool { return n.Op == mir.Call && isStop(g, g.Target(n).Arg(mir.Context)) }) {
				return b.Succs[:1]
			}
			return WaysOn(g, b)
		})
	})
}

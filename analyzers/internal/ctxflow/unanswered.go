package ctxflow

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// AwaitsElection reports whether a node is a plain receive from a manager's Elected.
func AwaitsElection(g *callgraph.Graph, n *mir.Node) bool {
	if !isPlain(n) || !g.Mentions(model.TellsElection) {
		return false
	}
	origins := g.Origins(n.Args[0], nil)
	return len(origins) > 0 && !slices.ContainsFunc(origins, func(o valueflow.Origin) bool { return !Maker(g, o.Node).Does(model.TellsElection) })
}

// IsUnanswered reports whether a node is a plain receive from a channel of the user's that the stop
// leaves silent. Each send and close waits for an event that may never come, or is skipped:
//
//	func (g *gate) CertsWritten() { close(g.ready) }
//	go func() { select { case x := <-in: out <- x; case <-ctx.Done(): } }()
//
// A receive behind a send of its own function takes a token back, or waits for a reply.
func IsUnanswered(g *callgraph.Graph, n *mir.Node) bool {
	return isPlain(n) && staysSilent(g, n.Args[0], n)
}

func staysSilent(g *callgraph.Graph, channel, n *mir.Node) bool {
	c := channelOf(g, channel)
	if c.foreign || len(c.made) == 0 {
		return false
	}
	a := answering{g, map[*mir.Func]bool{}, map[*mir.Node]bool{}}
	for lead := range g.Outward(n) {
		a.sure[lead.Func()] = a.sure[lead.Func()] || lead.Op != mir.Box
	}
	for other := range n.Func().Nodes() {
		if other.Op == mir.Send && mir.Reaches(other, n) {
			return false
		}
	}
	for _, made := range c.made {
		a.sure[made.Func()] = true
	}
	return !slices.ContainsFunc(slices.Concat(c.sends, c.closes), a.mayRun)
}

type answering struct {
	g    *callgraph.Graph
	sure map[*mir.Func]bool // those that have run, or are running, when the receive does
	seen map[*mir.Node]bool
}

// mayRun reports whether a node may run although the stop is all that happens.
func (a answering) mayRun(n *mir.Node) bool {
	if a.seen[n] {
		return false
	}
	a.seen[n] = true
	fn := n.Func()
	switch role := a.g.EntryRole(fn); {
	case n.Op == mir.Store:
		return !model.AwaitsLeadership(n.Args[0].Name)
	case Spawns(a.g, n), a.sure[fn], n.Op == mir.Escape, n.Op == mir.Return:
		return true
	case role&(callgraph.Reconciles|callgraph.HandlesEvents) != 0, !isReachedAtStop(a.g, n):
		return false
	case fn.Init, isMain(fn), role != 0:
		return true
	}
	if leads := a.g.Leads(fn); len(leads) > 0 {
		return slices.ContainsFunc(leads, a.mayRun)
	}
	return Of(mir.Target{Args: fn.Params}) != nil
}

// isReachedAtStop reports whether a function gets to a node when each select takes its context's case.
func isReachedAtStop(g *callgraph.Graph, n *mir.Node) bool {
	reached := false
	mir.Entry(n.Func()).Walk(func(b *mir.Block) []*mir.Block {
		if done := casesWhere(b, func(channel *mir.Node) bool { return isDone(g, channel) }); len(done) > 0 {
			return done
		}
		return b.Succs
	}, func(other *mir.Node) bool {
		reached = reached || other == n
		return reached
	})
	return reached
}

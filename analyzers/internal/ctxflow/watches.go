package ctxflow

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// watchHangs returns those of the watches that the graph's own unit implements. Whoever stops a
// watch reads no more from it.
func watchHangs(g *callgraph.Graph) (found []Hang) {
	for _, fn := range g.Unit.Funcs() {
		stop := fn.Name.Owner() + ".Stop"
		for n := range fn.Nodes() {
			switch {
			case n.Op == mir.Return && fn.Method && fn.Name.Name() == "ResultChan" && len(n.Args) == 1 && g.Func(stop) != nil:
				found = append(found, feeders(g, channelOf(g, n.Args[0]), g.Func(stop))...)
			case n.Does(model.ForwardsWatch) && n.Op == mir.Call && goesToReflector(g, n):
				found = append(found, Hang{Kind: Filtered, At: n, Site: n})
			}
		}
	}
	return found
}

// feeders judges the goroutines that send a watch's events, again and again.
func feeders(g *callgraph.Graph, events channel, stop *mir.Func) (found []Hang) {
	for _, send := range events.sends {
		again := false
		for lead := range g.Outward(send) {
			if Spawns(g, lead) {
				if again || g.Effects(lead).Has(model.CallAgain, model.RunLoop) {
					found = append(found, judgeFeeder(g, lead, send, events, stop)...)
				}
				break
			}
			again = again || repeats(lead) || g.Effects(lead).Has(model.CallAgain, model.RunLoop)
		}
	}
	return found
}

func judgeFeeder(g *callgraph.Graph, spawn, send *mir.Node, events channel, stop *mir.Func) []Hang {
	blocks := selectOf(send) == nil && len(events.receives) == 0
	switch {
	case isIdle(g, stop) && (blocks || leavesByChannelOnly(g, send)):
		return []Hang{{Kind: EmptyStop, At: spawn, Site: spawn}}
	case blocks:
		return []Hang{{Kind: BlockedSend, At: send, Site: send}}
	}
	return nil
}

// isIdle reports whether a method does no more than log, lock and set flags.
func isIdle(g *callgraph.Graph, method *mir.Func) bool {
	return !slices.ContainsFunc(slices.Collect(method.Nodes()), func(n *mir.Node) bool {
		return n.Op == mir.Send || n.IsCall() && !g.Effects(n).Has(model.Logs, model.Acquires, model.Releases)
	})
}

// leavesByChannelOnly reports whether a node is in a loop that no flag can end.
func leavesByChannelOnly(g *callgraph.Graph, n *mir.Node) bool {
	return n.Block.InLoop && isTrap(g, loopsAround(n)[0], func(b *mir.Block) []*mir.Block {
		if len(b.Cases) > 0 || b.OnClose || b.OnError {
			return slices.DeleteFunc(slices.Clone(b.Succs), func(succ *mir.Block) bool { return !succ.InLoop })
		}
		return b.Succs
	})
}

// goesToReflector reports whether a watch is what a ListerWatcher returns.
func goesToReflector(g *callgraph.Graph, watch *mir.Node) bool {
	fn := watch.Func()
	isReturned := watch.Result(0) != nil && slices.ContainsFunc(watch.Result(0).Users, func(n *mir.Node) bool { return n.Op == mir.Return })
	isMethod := fn.Method && model.WatchesForReflector(fn.Name.Name()) &&
		(g.Func(fn.Name.Owner()+".List") != nil || g.Func(fn.Name.Owner()+".ListWithContext") != nil)
	return isReturned && (isMethod || slices.ContainsFunc(g.Leads(fn), func(lead *mir.Node) bool {
		return lead.Op == mir.Store && model.HoldsReflectorsWatch(lead.Args[0].Name)
	}))
}

package ctxflow

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// singleSends returns the sends that are the only one on a stop channel which several goroutines wait on.
func singleSends(g *callgraph.Graph) (found []Hang) {
	for _, fn := range g.Unit.Funcs() {
		for n := range fn.Nodes() {
			if n.Op != mir.Send || repeats(n) {
				continue
			}
			c := channelOf(g, n.Args[0])
			if !c.foreign && len(c.made) == 1 && len(c.sends) == 1 && len(c.closes) == 0 && stopsSeveral(g, c) && runsOnce(g, n) {
				found = append(found, Hang{Kind: OneSend, At: n, Site: n})
			}
		}
	}
	return found
}

func repeats(n *mir.Node) bool { return n.Block.InLoop || n.Func().LoopBody }

// runsOnce reports whether no caller in view runs a node in a loop, or twice in a row.
func runsOnce(g *callgraph.Graph, n *mir.Node) bool {
	leads := slices.Collect(g.Outward(n))
	return !slices.ContainsFunc(leads, func(lead *mir.Node) bool {
		return (lead == n || lead.IsCall()) && (repeats(lead) || slices.ContainsFunc(leads, func(next *mir.Node) bool {
			return next != lead && next.IsCall() && next.Func() == lead.Func() && mir.Reaches(lead, next)
		}))
	})
}

// stopsSeveral reports whether a channel ends loops, and more than one goroutine waits on it at a
// time. An informer has several of its own.
func stopsSeveral(g *callgraph.Graph, c channel) bool {
	if slices.ContainsFunc(c.runs, func(run *mir.Node) bool { return !g.Effects(run).Has(model.RunLoop) }) {
		return true
	}
	waits := slices.Clone(c.runs)
	for _, n := range c.receives {
		if endsLoop(g, n, c) {
			waits = append(waits, n)
		}
	}
	if len(waits) == 0 {
		return false
	}
	isShared := runsOnce(g, c.made[0])
	var spawns []*mir.Node
	for _, wait := range append(waits, slices.DeleteFunc(slices.Clone(c.receives), func(n *mir.Node) bool { return !isPlain(n) })...) {
		for lead := range g.Ascend(wait, func(lead *mir.Node) []*mir.Node {
			if Spawns(g, lead) {
				return nil
			}
			return []*mir.Node{lead}
		}) {
			if Spawns(g, lead) && !slices.Contains(spawns, lead) {
				spawns = append(spawns, lead)
			}
		}
	}
	return slices.ContainsFunc(spawns, func(spawn *mir.Node) bool {
		awaitsToo := func(n *mir.Node) bool { return isPlain(n) && n.Func() == spawn.Func() && mir.Reaches(spawn, n) }
		return isShared && repeats(spawn) || slices.ContainsFunc(c.receives, awaitsToo) || slices.ContainsFunc(spawns, func(other *mir.Node) bool {
			isOtherWork := !slices.Equal(bodiesOf(g, spawn), bodiesOf(g, other)) || bodiesOf(g, spawn)[0] == nil
			return other != spawn && (isShared || isOtherWork) && other.Func() == spawn.Func() && mir.Reaches(spawn, other)
		})
	})
}

// endsLoop reports whether a select leaves its loop for good by its case on a channel.
func endsLoop(g *callgraph.Graph, choice *mir.Node, c channel) bool {
	return choice.Block.InLoop && slices.ContainsFunc(casesWhere(choice.Block, func(value *mir.Node) bool {
		return slices.ContainsFunc(g.Origins(value, nil), func(o valueflow.Origin) bool { return slices.Contains(c.made, o.Node) })
	}), func(b *mir.Block) bool { return !b.InLoop })
}

// awaitedSends returns the sends at which a goroutine blocks while the function that has stopped it waits for it:
//
//	for { select { case <-m.stop: return; case <-tick: m.out <- m.read() } }
//	func (m *monitor) Stop() { close(m.stop); m.wg.Wait() }
func awaitedSends(g *callgraph.Graph, spawns []*mir.Node) (found []Hang) {
	for _, spawn := range spawns {
		for _, send := range loopSends(g, spawn) {
			c := channelOf(g, send.Args[0])
			if c.foreign || !isAbandoned(c) {
				continue
			}
			for _, join := range HeldUp(g)(spawn) {
				if followsStop(g, join) && g.Here(send) {
					found = append(found, Hang{BlockedSend, send, send, join})
				}
			}
		}
	}
	return found
}

// loopSends returns the plain sends that a goroutine makes in the rounds of a loop that looks out for a stop.
func loopSends(g *callgraph.Graph, spawn *mir.Node) (sends []*mir.Node) {
	seen := map[*mir.Func]bool{}
	var visit func(fn *mir.Func, inRound bool)
	visit = func(fn *mir.Func, inRound bool) {
		if fn == nil || seen[fn] || fn.Unit != g.Unit {
			return
		}
		seen[fn] = true
		for n := range fn.Nodes() {
			isRound := func() bool { return inRound || n.Block.InLoop && selectsOnStop(n) }
			switch {
			case n.Op == mir.Send && selectOf(n) == nil && isRound():
				sends = append(sends, n)
			case n.Op == mir.Call && g.Target(n).Func != nil:
				visit(g.Target(n).Func, isRound())
			}
		}
	}
	for _, body := range bodiesOf(g, spawn) {
		visit(body, false)
	}
	return sends
}

// selectsOnStop reports whether a node's loop has a select that leaves it by a context's or stop channel's case.
func selectsOnStop(round *mir.Node) bool {
	for n := range round.Func().Nodes() {
		if n.Op == mir.Receive && mir.SameLoop(n, round) && slices.ContainsFunc(
			casesWhere(n.Block, func(channel *mir.Node) bool { return channel != nil && channel.Type == mir.Signal }),
			func(b *mir.Block) bool { return !b.InLoop }) {
			return true
		}
	}
	return false
}

// isAbandoned reports whether each receiver of a channel may leave at the stop: it is out of view, or selects on a stop too.
func isAbandoned(c channel) bool {
	return (c.leaves || len(c.receives) > 0) && !slices.ContainsFunc(c.receives, func(n *mir.Node) bool { return !selectsOnStop(n) })
}

// followsStop reports whether a node's function has closed a channel or cancelled a context by then.
func followsStop(g *callgraph.Graph, join *mir.Node) bool {
	stops := func(n *mir.Node) bool {
		return n.Op == mir.Call && (n.Does(model.CloseChannel, model.CallOnce) && !n.Block.InLoop || n.Name == "" && len(cancelled(g, n.Args[0])) > 0)
	}
	return slices.ContainsFunc(slices.Collect(join.Func().Nodes()), func(n *mir.Node) bool { return stops(n) && mir.Reaches(n, join) })
}

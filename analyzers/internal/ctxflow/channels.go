package ctxflow

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// A channel is all that is done with one that the user made.
type channel struct {
	made, sends, closes, receives []*mir.Node
	// runs holds the library calls that run until it is closed.
	runs []*mir.Node
	// foreign means that code out of view may have made it, or may send on it or close it.
	foreign bool
	// leaves means that code out of view may receive from it.
	leaves bool
}

func channelOf(g *callgraph.Graph, value *mir.Node) channel {
	c := channel{foreign: value == nil}
	for _, origin := range g.Origins(value, nil) {
		switch origin.Node.Op {
		case mir.Nil:
		case mir.MakeChan:
			c.made = append(c.made, origin.Node)
			for _, use := range g.Uses(origin.Node, nil) {
				c.note(g, use)
			}
		default:
			c.foreign = true
		}
	}
	return c
}

func (c *channel) note(g *callgraph.Graph, use valueflow.Use) {
	add := func(list *[]*mir.Node) {
		if !slices.Contains(*list, use.Node) {
			*list = append(*list, use.Node)
		}
	}
	switch n, does := use.Node, g.Effects(use.Node); {
	case n.Op == mir.Send:
		add(&c.sends)
	case n.Op == mir.Receive:
		if !isSendCase(n, use.Value) {
			add(&c.receives)
		}
	case does.Has(model.CloseChannel):
		add(&c.closes)
	case does.Has(model.RunInformer, model.StartInformers, model.RunLoop):
		add(&c.runs)
	default:
		c.leaves, c.foreign = true, c.foreign || use.Value.Kind != mir.Done
	}
}

// selectOf returns the select of which a send is a case, or nil.
func selectOf(send *mir.Node) *mir.Node {
	for _, n := range send.Block.Nodes {
		if n.ID > send.ID && n.Op == mir.Receive && n.Line == send.Line && slices.Contains(n.Args, send.Args[0]) {
			return n
		}
	}
	return nil
}

func isSendCase(choice, channel *mir.Node) bool {
	return slices.ContainsFunc(channel.Users, func(n *mir.Node) bool { return n.Op == mir.Send && selectOf(n) == choice })
}

// isPlain reports whether a node is a receive or range that waits on one channel, and on nothing else.
func isPlain(n *mir.Node) bool {
	return n.Op == mir.Receive && n.Int == 0 && len(n.Args) == 1 && n.Args[0] != nil
}

// staysOpen reports whether a channel is a timer's or ticker's, or one that nothing closes.
func staysOpen(g *callgraph.Graph, value *mir.Node) bool {
	if len(timersOf(g, value)) > 0 {
		return true
	}
	c := channelOf(g, value)
	return !c.foreign && len(c.closes) == 0 && len(c.made) > 0
}

// isDone reports whether a channel is always a context's.
func isDone(g *callgraph.Graph, value *mir.Node) bool {
	origins := g.Origins(value, nil)
	return len(origins) > 0 && !slices.ContainsFunc(origins, func(o valueflow.Origin) bool { return !Maker(g, o.Node).Does(model.DoneChannel) })
}

// tested returns the channel whose close a block branches on, or nil if that is not clear.
func tested(b *mir.Block) *mir.Node {
	receives := slices.DeleteFunc(slices.Clone(b.Nodes), func(n *mir.Node) bool { return n.Op != mir.Receive })
	switch {
	case !b.OnClose:
	case len(receives) == 1 && isPlain(receives[0]):
		return receives[0].Args[0]
	case len(receives) == 0 && len(b.Preds) == 1 && len(b.Preds[0].Cases) > 0:
		return b.Preds[0].Cases[slices.Index(b.Preds[0].Succs, b)]
	}
	return nil
}

// DeadRanges returns the receives of the graph's own unit that go on with their loop only if
// something is sent on a context's Done channel.
func DeadRanges(g *callgraph.Graph) (found []*mir.Node) {
	if !g.Unit.Effects.Has(model.DoneChannel) {
		return nil
	}
	for _, fn := range g.Unit.Funcs() {
		for n := range fn.Nodes() {
			if isPlain(n) && n.Block.OnClose && isDone(g, n.Args[0]) {
				found = append(found, n)
			}
		}
	}
	return found
}

// StoppedOnlyBy returns the nodes that wait for a close and for nothing else, if it is the only thing
// that can end them, and whether an informer, a loop or another goroutine waits for it.
func StoppedOnlyBy(g *callgraph.Graph, closing mir.Target) (waits []*mir.Node, stopsWork bool) {
	c := channelOf(g, closing.Args[0])
	if c.foreign || len(c.sends) > 0 || len(c.closes) != 1 {
		return nil, false
	}
	waits = slices.DeleteFunc(slices.Concat(c.runs, c.receives), func(n *mir.Node) bool {
		return !isPlain(n) && (n.Op != mir.Call || g.Effects(n).Has(model.StartInformers))
	})
	return waits, len(c.runs) > 0 || slices.ContainsFunc(c.receives, func(n *mir.Node) bool {
		return slices.ContainsFunc(slices.Collect(g.Outward(n)), func(lead *mir.Node) bool { return Spawns(g, lead) })
	})
}

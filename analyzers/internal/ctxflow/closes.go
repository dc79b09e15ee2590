package ctxflow

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// doubleCloses returns the closes by which a goroutine ends itself, where its owner closes that channel come what may:
//
//	func (m *monitor) Start() { go wait.Until(m.sync, time.Second, m.stop) }
//	func (m *monitor) sync()  { if gone { close(m.stop) } }
//	func (m *monitor) Stop()  { close(m.stop) }
func doubleCloses(g *callgraph.Graph) (found []Hang) {
	for _, closing := range g.Calls(model.CloseChannel) {
		if !g.Here(closing.Call) || closing.Args[0] == nil || closing.Args[0].Type != mir.Signal {
			continue
		}
		c := channelOf(g, closing.Args[0])
		if c.foreign || len(c.made) != 1 || len(c.closes) < 2 || !isStoppedBy(g, closing.Call, c) {
			continue
		}
		if i := slices.IndexFunc(c.closes, func(other *mir.Node) bool { return !isStoppedBy(g, other, c) && isUnguarded(g, other) }); i >= 0 {
			found = append(found, Hang{ClosedTwice, closing.Call, closing.Call, c.closes[i]})
		}
	}
	return found
}

// isStoppedBy reports whether a node runs in a loop that a channel ends, and not just once by a sync.Once.
func isStoppedBy(g *callgraph.Graph, n *mir.Node, c channel) bool {
	for lead := range g.Outward(n) {
		if g.Effects(lead).Has(model.CallOnce) {
			return false
		}
		if slices.Contains(c.runs, lead) || slices.ContainsFunc(c.receives, func(choice *mir.Node) bool {
			return choice.Func() == lead.Func() && choice.Int == 0 && mir.Reaches(choice, lead) && endsLoop(g, choice, c)
		}) {
			return true
		}
	}
	return false
}

// isUnguarded reports whether no branch, sync.Once or deferred literal, which may recover, stands around a node.
func isUnguarded(g *callgraph.Graph, n *mir.Node) bool {
	for lead := range g.Outward(n) {
		if lead.Block.Index > 0 || !lead.IsCall() || lead != n && g.Target(lead).Func == nil {
			return false
		}
	}
	return !slices.ContainsFunc(n.Block.Nodes, func(other *mir.Node) bool { return other.Op == mir.Defer && other != n && g.Target(other).Func != nil })
}

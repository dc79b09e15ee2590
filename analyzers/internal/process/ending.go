package process

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/lifetime"
)

// EndsWith reports whether the process ends when a call returns, with no more work in between than
// logging and closing.
func EndsWith(g *flow.Graph, call *flow.Node) bool {
	return ending{g, false, map[*flow.Func]bool{}, map[*flow.Func]bool{}}.follows(call)
}

// EndsSoonAfter is EndsWith, but allows any work in between that does not wait or serve.
func EndsSoonAfter(g *flow.Graph, call *flow.Node) bool {
	return ending{g, true, map[*flow.Func]bool{}, map[*flow.Func]bool{}}.follows(call)
}

type ending struct {
	g           *flow.Graph
	onlyWaits   bool // no other work counts
	final, idle map[*flow.Func]bool
}

func (e ending) follows(call *flow.Node) bool {
	if call.Op != flow.Call || call.Block.InLoop {
		return false
	}
	works, returns := false, false
	behind(call).walk(func(b *flow.Block) []*flow.Block { return b.Succs }, func(n *flow.Node) bool {
		works, returns = works || e.works(n), returns || isReturn(n)
		return works
	})
	for n := range call.Func().Nodes() {
		works = works || returns && n.Op == flow.Defer && e.works(n)
	}
	return !works && (!returns || e.isFinal(call.Func()))
}

// isFinal reports whether the process ends when a function returns.
func (e ending) isFinal(fn *flow.Func) bool {
	if _, ok := e.final[fn]; !ok {
		e.final[fn] = false // for a function that calls itself
		leads := e.g.Leads(fn)
		e.final[fn] = fn.Unit.Main && fn.Name == kube.Symbol(fn.Unit.Path+".main") ||
			len(leads) > 0 && !slices.ContainsFunc(leads, func(lead *flow.Node) bool {
				if lead.Op == flow.Store {
					return !kube.IsCommandBody(lead.Args[0].Name)
				}
				return !lead.IsCall() || e.g.Target(lead).Func != fn || !e.follows(lead)
			})
	}
	return e.final[fn]
}

// works reports whether a node may wait, or do what only the leader should.
func (e ending) works(n *flow.Node) bool {
	if !n.IsCall() {
		return n.Op == flow.Receive || n.Op == flow.Send || n.Op == flow.Loop
	}
	target := e.g.Target(n)
	switch fn := target.Func; {
	case fn != nil:
		if _, ok := e.idle[fn]; !ok {
			e.idle[fn] = false
			e.idle[fn] = !slices.ContainsFunc(slices.Collect(fn.Nodes()), e.works)
		}
		return !e.idle[fn]
	case e.onlyWaits:
		return kube.MayBlock(target.Name)
	case target.Name == "":
		return slices.ContainsFunc(e.g.Origins(n.Args[0], nil), func(o flow.Origin) bool {
			return !kube.RolesOf(kube.CancelContext, kube.ExpireContext, kube.NotifyContext).Has(lifetime.Maker(e.g, o.Node).Role)
		})
	}
	return target.Role != kube.Exit && target.Role != kube.CloseChannel && (e.g.Owns(target.Name) || !kube.OnlyWindsDown(target.Name))
}

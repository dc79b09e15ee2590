package process

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// EndsWith reports whether the process ends when a call returns, with no more work in between than
// logging and closing.
func EndsWith(g *callgraph.Graph, call *mir.Node) bool {
	return ending{g, false, map[*mir.Func]bool{}, map[*mir.Func]bool{}}.follows(call)
}

// EndsSoonAfter is EndsWith, but allows any work in between that does not wait or serve.
func EndsSoonAfter(g *callgraph.Graph, call *mir.Node) bool {
	return ending{g, true, map[*mir.Func]bool{}, map[*mir.Func]bool{}}.follows(call)
}

type ending struct {
	g           *callgraph.Graph
	onlyWaits   bool // no other work counts
	final, idle map[*mir.Func]bool
}

func (e ending) follows(call *mir.Node) bool {
	if call.Op != mir.Call || call.Block.InLoop {
		return false
	}
	works, returns := false, false
	mir.Behind(call).Walk(mir.AnyWay, func(n *mir.Node) bool {
		works, returns = works || e.works(n), returns || n.Op == mir.Return
		return works
	})
	for n := range call.Func().Nodes() {
		works = works || returns && n.Op == mir.Defer && e.works(n)
	}
	return !works && (!returns || e.isFinal(call.Func()))
}

// isFinal reports whether the process ends when a function returns.
func (e ending) isFinal(fn *mir.Func) bool {
	if _, ok := e.final[fn]; !ok {
		e.final[fn] = false // for a function that calls itself
		leads := e.g.Leads(fn)
		e.final[fn] = fn.Unit.Main && fn.Name == model.Symbol(fn.Unit.Path+".main") ||
			len(leads) > 0 && !slices.ContainsFunc(leads, func(lead *mir.Node) bool {
				if lead.Op == mir.Store {
					return !model.IsCommandBody(lead.Args[0].Name)
				}
				return !lead.IsCall() || e.g.Target(lead).Func != fn || !e.follows(lead)
			})
	}
	return e.final[fn]
}

// works reports whether a node may wait, or do what only the leader should.
func (e ending) works(n *mir.Node) bool {
	if !n.IsCall() {
		return n.Op == mir.Receive || n.Op == mir.Send || n.Op == mir.Loop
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
		return model.MayBlock(target.Name)
	case target.Name == "":
		return slices.ContainsFunc(e.g.Origins(n.Args[0], nil), func(o valueflow.Origin) bool {
			return !ctxflow.Maker(e.g, o.Node).Does(model.CancelContext, model.ExpireContext, model.NotifyContext)
		})
	}
	return !target.Does(model.Exit) && !target.Does(model.CloseChannel) && (e.g.Owns(target.Name) || !model.OnlyWindsDown(target.Name))
}

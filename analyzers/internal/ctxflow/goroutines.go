package ctxflow

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// bodiesOf returns the user's functions that a spawn may run.
func bodiesOf(g *callgraph.Graph, spawn *mir.Node) (bodies []*mir.Func) {
	call := g.Target(spawn)
	if !call.Does(model.CallAsync) {
		return []*mir.Func{call.Func}
	}
	for _, origin := range g.Origins(call.Arg(mir.Function), nil) {
		bodies = append(bodies, g.Func(origin.Node.Name))
	}
	return bodies
}

// WhyHarmlessGoroutine says why a goroutine is not held to outlive a stop, or is empty.
func WhyHarmlessGoroutine(g *callgraph.Graph, spawn *mir.Node) string {
	const forProcess = "the goroutine is meant to last as long as the process"
	if !slices.ContainsFunc(bodiesOf(g, spawn), func(fn *mir.Func) bool { return mayLoopForever(g, fn, map[*mir.Func]bool{}) }) {
		return "each of the goroutine's loops in view has a way out"
	}
	for lead := range g.Outward(spawn) {
		if lead.Func().Init && lead.IsCall() || lead.Does(model.CallOnce) {
			return forProcess
		}
	}
	switch {
	case g.Unit.Main && g.RolesAt(spawn, nil)&callgraph.Reconciles == 0:
		return forProcess
	case len(AtHand(g, spawn)) == 0 && !ownsStop(g, spawn) && !losesTicker(g, spawn):
		return "the goroutine never ends, but no context or stop channel is at hand"
	}
	return ""
}

// losesTicker reports whether a goroutine waits on a ticker that another one stops, as if that ended it.
func losesTicker(g *callgraph.Graph, spawn *mir.Node) bool {
	isInside := func(n *mir.Node) bool { return slices.Contains(slices.Collect(g.Outward(n)), spawn) }
	return slices.ContainsFunc(g.Calls(model.Times), func(ticker mir.Target) bool {
		return slices.ContainsFunc(timerWaits(g, ticker), isInside) &&
			slices.ContainsFunc(methodCalls(g, ticker, "Stop"), func(stop *mir.Node) bool { return !isInside(stop) })
	})
}

func mayLoopForever(g *callgraph.Graph, fn *mir.Func, seen map[*mir.Func]bool) bool {
	if fn == nil || seen[fn] {
		return false
	}
	seen[fn] = true
	for n := range fn.Nodes() {
		if IsTrap(g, n) || n.Op == mir.Call && mayLoopForever(g, g.Target(n).Func, seen) {
			return true
		}
	}
	return false
}

// ownsStop reports whether a goroutine is a method's, and its receiver has a channel that a method
// closes to tell others to stop:
//
//	func (m *monitor) Start() { go m.poll() }
//	func (m *monitor) Stop()  { close(m.stop) }
func ownsStop(g *callgraph.Graph, spawn *mir.Node) bool {
	return slices.ContainsFunc(append(bodiesOf(g, spawn), spawn.Func()), func(fn *mir.Func) bool {
		for fn != nil && fn.Parent != nil {
			fn = fn.Parent
		}
		return fn != nil && fn.Method && slices.ContainsFunc(g.Calls(model.CloseChannel), func(closing mir.Target) bool {
			stop := closing.Args[0]
			if stop == nil || stop.Type != mir.Signal || stop.Op != mir.Load || stop.Args[0].Name.Owner() != fn.Name.Owner() {
				return false
			}
			c := channelOf(g, stop)
			return len(c.runs) > 0 || slices.ContainsFunc(c.receives, func(n *mir.Node) bool { return endsLoop(g, n, c) }) || len(c.receives) == 0 && !c.leaves
		})
	})
}

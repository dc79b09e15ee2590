package process

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// EndsOnOtherSignal reports whether a context is one for a signal that is no order to stop, such as SIGHUP.
func EndsOnOtherSignal(g *callgraph.Graph, ancestry ctxflow.Ancestry) bool {
	isOther := func(notify mir.Target) bool { return !mayAskToStop(g, notify) }
	if slices.ContainsFunc(ancestry.Makers(model.NotifyContext), isOther) {
		return true
	}
	return slices.ContainsFunc(g.Calls(model.NotifySignals), func(notify mir.Target) bool {
		return isOther(notify) && slices.ContainsFunc(receivers(g, notify.Args[0]), func(wait *mir.Node) bool {
			return len(wait.Args) == 1 && slices.ContainsFunc(ancestry.Stops(), func(stop ctxflow.Stop) bool {
				return stop.Call.Func() == wait.Func() && mir.Reaches(wait, stop.Call)
			})
		})
	})
}

func mayAskToStop(g *callgraph.Graph, notify mir.Target) bool {
	asked := askedFor(g, notify)
	return asked.unknown || len(asked.numbers) == 0 || asked.numbers[model.SIGINT] || asked.numbers[model.SIGTERM]
}

// HandlesStop reports whether anything in view mentions SetupSignalHandler, called or not, or may
// ask for SIGINT or SIGTERM in another way.
func HandlesStop(g *callgraph.Graph) bool {
	return g.Mentions(model.SignalContext, model.TrapSignals) ||
		slices.ContainsFunc(g.Calls(model.NotifySignals, model.NotifyContext), func(notify mir.Target) bool { return mayAskToStop(g, notify) })
}

// Readers returns the receives from the channel that a call of Notify fills. It fails if code that
// is not in view may read it too.
func Readers(g *callgraph.Graph, notify *mir.Node) (waits []*mir.Node, ok bool) {
	for _, made := range g.Origins(g.Target(notify).Args[0], nil) {
		if made.Node.Op != mir.MakeChan {
			return nil, false
		}
		for _, use := range g.Uses(made.Node, nil) {
			switch n := use.Node; {
			case n.Op == mir.Receive:
				waits = append(waits, n)
			case n.Op != mir.Send && !n.Does(model.CloseChannel) && (!n.IsCall() || !g.Target(n).Name.Under("os/signal")):
				return nil, false
			}
		}
	}
	return waits, true
}

// StopsAfter reports whether a receive is followed by something that can bring the program to its
// end: an exit, a cancel, a close, a Shutdown, or the return of a function that main waits for.
func StopsAfter(g *callgraph.Graph, wait *mir.Node) bool {
	stops, returns, awaited := false, false, true
	for lead := range g.Outward(wait) {
		awaited = awaited && !ctxflow.Spawns(g, lead)
	}
	seen := map[*mir.Func]bool{}
	var visit func(n *mir.Node) bool
	visit = func(n *mir.Node) bool {
		returns = returns || n.Op == mir.Return && n.Func() == wait.Func()
		stops = stops || awaited && returns || n.Op == mir.Send && !wait.Block.InLoop
		if n.IsCall() && !stops {
			target := g.Target(n)
			stops = callsCancel(g, n) || target.Does(model.Exit, model.CloseChannel, model.ShutDownQueue) || target.Func == nil && model.StopsServer(target.Name)
			if fn := target.Func; fn != nil && !seen[fn] {
				seen[fn] = true
				mir.Entry(fn).Walk(mir.WithoutErrors, visit)
			}
		}
		return stops
	}
	mir.Behind(wait).Walk(func(b *mir.Block) []*mir.Block {
		if b == wait.Block && b.OnClose {
			return b.Succs[:1] // a signal does not close the channel
		}
		return mir.WithoutErrors(b)
	}, visit)
	for n := range wait.Func().Nodes() {
		if n.Op == mir.Defer && returns {
			visit(n)
		}
	}
	return stops
}

func callsCancel(g *callgraph.Graph, call *mir.Node) bool {
	return call.Name == "" && (call.Args[0].Type == "context.CancelFunc" || slices.ContainsFunc(g.Origins(call.Args[0], nil), func(o valueflow.Origin) bool {
		return ctxflow.Maker(g, o.Node).Does(model.CancelContext, model.ExpireContext, model.NotifyContext)
	}))
}

// StopsWith reports whether the program is seen to wind down when a context ends: something runs
// on it or waits for it, and no manager that main waits for runs on an endless one.
func StopsWith(g *callgraph.Graph, ctx *mir.Node) bool {
	for _, start := range g.Calls(model.RunManager) {
		if slices.ContainsFunc(ctxflow.Endless(g, start), func(h ctxflow.EndlessCall) bool { return h.Blocks }) {
			return false
		}
	}
	return slices.ContainsFunc(ctxflow.UsesOf(g, ctx), func(use valueflow.Use) bool {
		return use.Node.Op == mir.Receive || use.Unseen || use.Node.IsCall() && (model.MayBlock(g.Target(use.Node).Name) || use.Node.Name.Name() == "ExecuteContext")
	})
}

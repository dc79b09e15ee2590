package queueshutdown

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// A Run is the function whose lifetime a queue's workers should share.
type Run struct {
	Start *mir.Node // its node that starts the workers
	// Stop is nil if the function returns when it is told to stop. Otherwise it waits for the workers
	// or leaves them behind, and Stop is its parameter that tells it to.
	Stop *mir.Node
}

// Run returns the nearest function that starts the workers and is told when to stop. There is none
// if that may run again, as a queue cannot be reopened.
func (l Leak) Run(g *callgraph.Graph) (Run, bool) {
	seen := map[*mir.Node]bool{}
	joined := false
	for start := l.Start; start.IsCall() && !seen[start]; {
		seen[start] = true
		fn := start.Func()
		leads := l.route.Entries[fn]
		if len(leads) == 0 {
			leads = g.Leads(fn)
		}
		joined = joined || awaitsGroup(fn) || start == l.Start && start.Op == mir.Call && !g.Effects(start).Has(model.CallAsync)
		once := fn == l.Made.Func() || !slices.ContainsFunc(leads, func(n *mir.Node) bool { return n.Op == mir.Call && n.Block.InLoop })
		switch stop := ctxflow.Of(mir.Target{Args: fn.Params}); {
		case len(l.route.Entries[fn]) > 0 && len(leads) == 1 && len(g.Leads(fn)) > 1: // a helper for other queues too
		case !joined && awaitsStop(g, start):
			return Run{Start: start}, once
		case stop != nil && (joined || runsOn(g, start, stop)):
			return Run{start, stop}, once && canEnd(g, start, stop)
		case len(leads) != 1:
			return Run{}, false
		}
		joined = joined && leads[0].Op != mir.Go
		start = leads[0]
	}
	return Run{}, false
}

func awaitsGroup(fn *mir.Func) bool {
	return slices.ContainsFunc(slices.Collect(fn.Nodes()), func(n *mir.Node) bool { return n.Does(model.AwaitGroup) })
}

// awaitsStop reports whether a node's function goes on to wait for a context or stop channel, and for nothing after it.
func awaitsStop(g *callgraph.Graph, start *mir.Node) bool {
	var last *mir.Node
	for n := range start.Func().Nodes() {
		if n.Op == mir.Receive && n.Int == 0 && n.ID > start.ID {
			last = n
		}
	}
	return last != nil && slices.ContainsFunc(last.Args, func(channel *mir.Node) bool {
		// A channel that the function makes itself may be the one on which the workers say that they have ended.
		isOwn := func(o valueflow.Origin) bool { return o.Node.Op == mir.MakeChan && o.Node.Func() == start.Func() }
		return channel != nil && channel.Type == mir.Signal && canEnd(g, last, channel) &&
			!slices.ContainsFunc(g.LocalOrigins(channel, nil), isOwn)
	})
}

// canEnd reports whether no caller is seen to make a node wait on what never ends.
func canEnd(g *callgraph.Graph, at, stop *mir.Node) bool {
	return len(ctxflow.Endless(g, mir.Target{Call: at, Args: []*mir.Node{stop}})) == 0
}

// runsOn reports whether a node starts a loop that ends with a context or stop channel.
func runsOn(g *callgraph.Graph, start, stop *mir.Node) bool {
	return g.Effects(start).Has(model.RunLoop) && slices.ContainsFunc(ctxflow.UsesOf(g, stop), func(use valueflow.Use) bool { return use.Node == start })
}

// Param returns the parameter through which a function with one caller gets the queue, or nil.
func (l Leak) Param(fn *mir.Func) *mir.Node {
	if i := slices.IndexFunc(fn.Params, l.route.Carries); i >= 0 && len(l.route.Entries[fn]) == 1 {
		return fn.Params[i]
	}
	return nil
}

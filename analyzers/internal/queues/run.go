package queues

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/lifetime"
)

// A Run is the function whose lifetime a queue's workers should share.
type Run struct {
	Start *flow.Node // its node that starts the workers
	// Stop is nil if the function returns when it is told to stop. Otherwise it waits for the workers
	// or leaves them behind, and Stop is its parameter that tells it to.
	Stop *flow.Node
}

// Run returns the nearest function that starts the workers and is told when to stop. There is none
// if that may run again, as a queue cannot be reopened.
func (l Leak) Run(g *flow.Graph) (Run, bool) {
	seen := map[*flow.Node]bool{}
	joined := false
	for start := l.Start; start.IsCall() && !seen[start]; {
		seen[start] = true
		fn := start.Func()
		leads := l.route.Entries[fn]
		if len(leads) == 0 {
			leads = g.Leads(fn)
		}
		joined = joined || awaitsGroup(fn) || start == l.Start && start.Op == flow.Call && g.RoleOf(start) != kube.CallAsync
		once := fn == l.Made.Func() || !slices.ContainsFunc(leads, func(n *flow.Node) bool { return n.Op == flow.Call && n.Block.InLoop })
		switch stop := lifetime.Of(flow.Target{Args: fn.Params}); {
		case len(l.route.Entries[fn]) > 0 && len(leads) == 1 && len(g.Leads(fn)) > 1: // a helper for other queues too
		case !joined && awaitsStop(g, start):
			return Run{Start: start}, once
		case stop != nil && (joined || runsOn(g, start, stop)):
			return Run{start, stop}, once && canEnd(g, start, stop)
		case len(leads) != 1:
			return Run{}, false
		}
		joined = joined && leads[0].Op != flow.Go
		start = leads[0]
	}
	return Run{}, false
}

func awaitsGroup(fn *flow.Func) bool {
	return slices.ContainsFunc(slices.Collect(fn.Nodes()), func(n *flow.Node) bool { return n.Role == kube.AwaitGroup })
}

// awaitsStop reports whether a node's function goes on to wait for a context or stop channel, and for nothing after it.
func awaitsStop(g *flow.Graph, start *flow.Node) bool {
	var last *flow.Node
	for n := range start.Func().Nodes() {
		if n.Op == flow.Receive && n.Int == 0 && n.ID > start.ID {
			last = n
		}
	}
	return last != nil && slices.ContainsFunc(last.Args, func(channel *flow.Node) bool {
		// A channel that the function makes itself may be the one on which the workers say that they have ended.
		isOwn := func(o flow.Origin) bool { return o.Node.Op == flow.MakeChan && o.Node.Func() == start.Func() }
		return channel != nil && channel.Type == flow.Signal && canEnd(g, last, channel) &&
			!slices.ContainsFunc(g.LocalOrigins(channel, nil), isOwn)
	})
}

// canEnd reports whether no caller is seen to make a node wait on what never ends.
func canEnd(g *flow.Graph, at, stop *flow.Node) bool {
	return len(lifetime.Endless(g, flow.Target{Call: at, Args: []*flow.Node{stop}})) == 0
}

// runsOn reports whether a node starts a loop that ends with a context or stop channel.
func runsOn(g *flow.Graph, start, stop *flow.Node) bool {
	return g.RoleOf(start) == kube.RunLoop && slices.ContainsFunc(lifetime.UsesOf(g, stop), func(use flow.Use) bool { return use.Node == start })
}

// Param returns the parameter through which a function with one caller gets the queue, or nil.
func (l Leak) Param(fn *flow.Func) *flow.Node {
	if i := slices.IndexFunc(fn.Params, l.route.Carries); i >= 0 && len(l.route.Entries[fn]) == 1 {
		return fn.Params[i]
	}
	return nil
}

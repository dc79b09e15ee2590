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
	// Stop is nil if the function returns when it is told to stop, and only then. Otherwise it waits
	// for the workers or leaves them behind, and Stop is its parameter that tells it to.
	Stop *mir.Node
}

// Run returns the nearest function that starts the workers and is told when to stop.
func (l Leak) Run(g *callgraph.Graph) (Run, bool) {
	seen := map[*mir.Node]bool{}
	joined := false
	for start := l.Start; start.IsCall() && !seen[start]; {
		seen[start] = true
		fn := start.Func()
		leads := l.leads(g)(fn)
		joined = joined || slices.ContainsFunc(ctxflow.Joins(g, l.Start), func(join *mir.Node) bool { return join.Func() == fn }) || start == l.Start && start.Op == mir.Call && !g.Effects(start).Has(model.CallAsync)
		switch stop := stopParam(g, start); {
		case len(l.route.Entries[fn]) > 0 && len(leads) == 1 && len(g.Leads(fn)) > 1: // a helper for other queues too
		case !joined && returnsOnlyAtStop(g, start):
			return Run{Start: start}, true
		case stop != nil && (joined || runsOn(g, start, stop)):
			return Run{start, stop}, ctxflow.CanEnd(g, start, stop)
		case len(leads) != 1:
			return Run{}, false
		}
		joined = joined && leads[0].Op != mir.Go
		start = leads[0]
	}
	return Run{}, false
}

// leads returns what makes a function run for this queue.
func (l Leak) leads(g *callgraph.Graph) func(*mir.Func) []*mir.Node {
	return func(fn *mir.Func) []*mir.Node {
		if entries := l.route.Entries[fn]; len(entries) > 0 {
			return entries
		}
		return g.Leads(fn)
	}
}

// takes returns the calls that take an item off the queue.
func (l Leak) takes() []*mir.Node {
	takes := []*mir.Node{l.Get}
	for _, use := range l.route.Uses {
		if use.Node.Name.Name() == l.Get.Name.Name() {
			takes = append(takes, use.Node)
		}
	}
	return takes
}

// stopParam returns the parameter that tells a start's function to stop, or nil. Of several it is the
// one that the workers are given, or else the context.
func stopParam(g *callgraph.Graph, start *mir.Node) *mir.Node {
	var contexts, channels []*mir.Node
	for _, param := range start.Func().Params {
		switch {
		case param == nil:
		case (param.Kind == mir.Context || param.Kind == mir.Done) && runsOn(g, start, param):
			return param
		case param.Kind == mir.Context:
			contexts = append(contexts, param)
		case (param.Kind == mir.Done || param.Kind == mir.Chan) && param.Type == mir.Signal:
			channels = append(channels, param)
		}
	}
	for _, params := range [][]*mir.Node{contexts, channels} {
		if len(params) == 1 {
			return params[0]
		} else if len(params) > 1 {
			break
		}
	}
	return nil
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

package ctxflow

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// IsCleanupCall reports whether a library call does work that a process should finish before it ends,
// and that an ended context keeps from being done: a request, or the drain of an HTTP server.
func IsCleanupCall(g *callgraph.Graph, call mir.Target) bool {
	switch {
	case call.Does(model.Get, model.List) && call.Name.Under(model.Client):
		return readsFromServer(g, call.Args[0])
	case call.Does(model.DrainsServer):
		return call.Name.Owner() == model.HTTPServer
	}
	return call.Func == nil && (call.Effects.Verb() != model.None || call.Does(model.NewRequest, model.SendsHTTP))
}

// readsFromServer tells a controller-runtime client that has no cache. A manager's goes on answering from its stopped one.
func readsFromServer(g *callgraph.Graph, reader *mir.Node) bool {
	return slices.ContainsFunc(g.Origins(reader, nil), func(o valueflow.Origin) bool {
		maker := Maker(g, o.Node)
		return maker.Does(model.NewClient) || maker.Name.Under(model.Runtime) && maker.Name.Name() == "GetAPIReader"
	})
}

// cleanupOn returns a cleanup call that is given a context or a child of it, here or in a helper, or
// nil. A helper that asks whether the context has ended knows what it does. If the context is a
// helper's parameter, call is where a child that the helper returns is followed.
func cleanupOn(g *callgraph.Graph, ctx, call *mir.Node) (cleanup *mir.Node) {
	asked := false
	g.Uses(ctx, func(use valueflow.Use) ([]*mir.Node, bool) {
		switch n, does := use.Node, g.Effects(use.Node); {
		case n.Op == mir.Return && call != nil && n.Func() == ctx.Func() && isSoleReturn(n):
			return []*mir.Node{call.Result(slices.Index(n.Args, use.Value))}, true
		case n.Op == mir.Store && n.Args[0].Op != mir.Alloc, n.Op == mir.Return, n.Op == mir.Go:
			return nil, true
		case does.Has(model.WrapContext, model.CancelContext, model.ExpireContext):
			return []*mir.Node{n.Result(0)}, true
		case does.Has(model.GroupContext):
			return []*mir.Node{n.Result(1)}, true
		case does.Has(model.AskContext):
			asked = asked || n.Block.OnError
		case n.IsCall() && cleanup == nil && IsCleanupCall(g, g.Target(n)):
			cleanup = n
		}
		return nil, false
	})
	if asked {
		return nil
	}
	return cleanup
}

func isSoleReturn(n *mir.Node) bool {
	return !slices.ContainsFunc(slices.Collect(n.Func().Nodes()), func(other *mir.Node) bool { return other.Op == mir.Return && other != n })
}

// cleanupThrough returns the cleanup call that a call is, or passes its context on to, or nil.
func cleanupThrough(g *callgraph.Graph, call mir.Target) *mir.Node {
	switch {
	case call.Func != nil:
		return cleanupOn(g, call.Func.Param(slices.Index(call.Args, call.Arg(mir.Context))), call.Call)
	case call.Does(model.CancelContext, model.ExpireContext):
		return cleanupOn(g, call.Call.Result(0), nil)
	case IsCleanupCall(g, call):
		return call.Call
	}
	return nil
}

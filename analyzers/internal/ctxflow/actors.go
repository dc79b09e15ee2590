package ctxflow

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// comesFromOutside reports whether a context is one that its function does not end itself: a
// parameter that can end, or a signal's.
func comesFromOutside(g *callgraph.Graph, ctx *mir.Node) bool {
	return ctx.Kind == mir.Context && (ctx.Op == mir.Param && !IsEndless(g, ctx) || Maker(g, ctx).Does(model.SignalContext, model.NotifyContext))
}

// interruptsAfter returns the functions that a group calls because a context has ended:
//
//	group.Add(func() error { return mgr.Start(ctx) }, func(error) { here })
//	group.Add(serve, func(error) { here })
func interruptsAfter(g *callgraph.Graph, fn *mir.Func, ctx *mir.Node) (interrupts []*mir.Func) {
	adds := slices.DeleteFunc(slices.Collect(fn.Nodes()), func(n *mir.Node) bool { return n.Op != mir.Call || !n.Does(model.AddsActor) })
	for _, add := range adds {
		interrupt := literalOf(g, add.Args[2])
		if interrupt != nil && comesFromOutside(g, ctx) && slices.ContainsFunc(adds, func(other *mir.Node) bool {
			return other.Args[0] == add.Args[0] && runsUntil(g, literalOf(g, other.Args[1]), ctx)
		}) {
			interrupts = append(interrupts, interrupt)
		}
	}
	return interrupts
}

func literalOf(g *callgraph.Graph, value *mir.Node) *mir.Func {
	if value == nil || value.Op != mir.Closure || len(value.Users) != 1 {
		return nil
	}
	if fn := g.Func(value.Name); fn != nil && fn.Parent != nil {
		return fn
	}
	return nil
}

// runsUntil reports whether a function waits for the end of a context or of a child of it.
func runsUntil(g *callgraph.Graph, fn *mir.Func, ctx *mir.Node) bool {
	isChild := func(maker mir.Target) bool { return maker.Does(model.CancelContext, model.WrapContext) }
	return fn != nil && slices.ContainsFunc(slices.Collect(fn.Nodes()), func(n *mir.Node) bool {
		if n.Op != mir.Call {
			return false
		}
		call := g.Target(n)
		return (call.Does(model.DoneChannel, model.RunManager, model.RunElection, model.RunInformer, model.RunLoop) || mayAwaitEnd(call.Func)) &&
			descendsFrom(g, call.Arg(mir.Context), ctx, isChild)
	})
}

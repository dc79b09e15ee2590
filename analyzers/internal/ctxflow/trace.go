package ctxflow

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// Every question about a context is one search from it to its roots. The questions differ in which of
// the calls that make a child they look through.
type through func(maker mir.Target) bool

// upTo is the step of that search. It always looks through wrappers and Done channels, and from the
// parameter of a poll's function to the poll's own context.
func upTo(g *callgraph.Graph, passes through) valueflow.Step {
	return func(n *mir.Node) ([]*mir.Node, bool) {
		maker := makerOrPoll(g, n)
		if parent := Of(maker); parent != nil && maker.Effects.Meets(model.Lifecycle) && (maker.Does(model.WrapContext, model.DoneChannel) || passes(maker)) {
			return []*mir.Node{parent}, true
		}
		return nil, false
	}
}

// makerOrPoll is Maker, but takes a poll or loop for the maker of the context that it passes to its function.
func makerOrPoll(g *callgraph.Graph, n *mir.Node) mir.Target {
	if n.Op != mir.Param || n.Kind != mir.Context {
		return Maker(g, n)
	}
	leads := g.Leads(n.Func())
	if len(leads) != 1 || !g.Effects(leads[0]).Has(model.CallAgain, model.RunLoop) {
		return mir.Target{}
	}
	poll := g.Target(leads[0])
	if poll.Effects = model.SetOf(model.WrapContext); poll.Name == model.PollWithDeadline {
		poll.Effects = model.SetOf(model.ExpireContext)
	}
	return poll
}

// allRoots reports whether each root of a context is wanted, wherever the context comes from.
func allRoots(g *callgraph.Graph, ctx *mir.Node, passes through, wanted func(root *mir.Node) bool) bool {
	roots := g.Origins(ctx, upTo(g, passes))
	return len(roots) > 0 && !slices.ContainsFunc(roots, func(root valueflow.Origin) bool { return !wanted(root.Node) })
}

// IsEndless reports whether nothing can end a context or stop channel, wherever it comes from.
func IsEndless(g *callgraph.Graph, ctx *mir.Node) bool {
	return allRoots(g, ctx,
		func(maker mir.Target) bool { return maker.Does(model.CancelContext) && IsDiscarded(g, maker.Call) },
		func(root *mir.Node) bool { return IsEndlessRoot(g, root) })
}

// HasDeadline reports whether a context is seen to carry a deadline, wherever it comes from.
func HasDeadline(g *callgraph.Graph, ctx *mir.Node) bool {
	return allRoots(g, ctx,
		func(maker mir.Target) bool {
			return maker.Does(model.CancelContext, model.GroupContext, model.NotifyContext)
		},
		func(root *mir.Node) bool { return makerOrPoll(g, root).Does(model.ExpireContext) })
}

// Descends reports whether a context, wherever it comes from, has an ancestor that a wanted call
// made, with no deadline in between.
func Descends(g *callgraph.Graph, ctx *mir.Node, wanted func(maker mir.Target) bool) bool {
	return allRoots(g, ctx,
		func(maker mir.Target) bool { return maker.Does(model.CancelContext) && !wanted(maker) },
		func(root *mir.Node) bool { return wanted(Maker(g, root)) })
}

// CanEnd reports whether no caller is seen to make a node wait on a context or stop channel that never ends.
func CanEnd(g *callgraph.Graph, at, stop *mir.Node) bool {
	return len(Endless(g, mir.Target{Call: at, Args: []*mir.Node{stop}})) == 0
}

// WhatMayEnd says what keeps a context or stop channel from being endless, for a user who asks why.
func WhatMayEnd(g *callgraph.Graph, ctx *mir.Node) string {
	for _, root := range g.Origins(ctx, upTo(g, func(maker mir.Target) bool { return maker.Does(model.CancelContext) && IsDiscarded(g, maker.Call) })) {
		switch n, maker := root.Node, makerOrPoll(g, root.Node); {
		case IsEndlessRoot(g, n):
		case maker.Does(model.SignalContext, model.NotifyContext):
			return "a signal ends the context made at " + n.Where()
		case maker.Does(model.ExpireContext):
			return "the context gets a deadline at " + n.Where()
		case maker.Does(model.CancelContext):
			return "the context made at " + n.Where() + " " + fateOfCancel(g, maker.Call.Result(1))
		case n.Op == mir.MakeChan:
			return "the channel made at " + n.Where() + " may be closed"
		case n.Op == mir.Param:
			return "the context is a parameter of " + n.Func().Title() + ", whose callers are not all in view"
		default:
			return "the context comes from code that is not in view, at " + n.Where()
		}
	}
	return ""
}

func fateOfCancel(g *callgraph.Graph, cancel *mir.Node) string {
	switch uses := g.Uses(cancel, nil); {
	case len(uses) == 0:
		return "has a cancel that is kept"
	case uses[0].Calls():
		return "is cancelled at " + uses[0].Node.Where()
	default:
		return "has a cancel that leaves view at " + uses[0].Node.Where()
	}
}

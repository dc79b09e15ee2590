// Package ctxflow tells which context or stop channel a thing runs on, and whether anything can
// end it. It ignores the order of events: that is package testexec's question.
package ctxflow

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// Of returns the context or stop channel that a call runs on, or nil.
func Of(call mir.Target) *mir.Node { return call.Arg(mir.Context, mir.Done) }

// Maker returns the library call that n is a result of. It has no effects for any other node.
func Maker(g *callgraph.Graph, n *mir.Node) mir.Target {
	if n.Op != mir.Result {
		return mir.Target{}
	}
	return g.Target(n.Args[0])
}

// upTo is a step that goes from a context to its parent through wrappers, and through the calls
// that passes accepts.
func upTo(g *callgraph.Graph, passes func(mir.Target) bool) valueflow.Step {
	return func(n *mir.Node) ([]*mir.Node, bool) {
		maker := Maker(g, n)
		if !maker.Effects.Meets(model.Lifecycle) || Of(maker) == nil {
			return nil, false
		}
		if maker.Does(model.WrapContext) || maker.Does(model.DoneChannel) || passes(maker) {
			return []*mir.Node{Of(maker)}, true
		}
		return nil, false
	}
}

// HasDeadline reports whether a context is seen to carry a deadline, wherever it comes from.
func HasDeadline(g *callgraph.Graph, ctx *mir.Node) bool {
	inherits := model.SetOf(model.CancelContext, model.GroupContext, model.NotifyContext)
	toParent := upTo(g, func(maker mir.Target) bool { return maker.Effects.Meets(inherits) })
	origins := g.Origins(ctx, func(n *mir.Node) ([]*mir.Node, bool) {
		if poll := pollOf(g, n); poll.Call != nil && poll.Name != model.PollWithDeadline {
			return []*mir.Node{Of(poll)}, true
		}
		return toParent(n)
	})
	return len(origins) > 0 && !slices.ContainsFunc(origins, func(o valueflow.Origin) bool {
		return !Maker(g, o.Node).Does(model.ExpireContext) && pollOf(g, o.Node).Name != model.PollWithDeadline
	})
}

// pollOf returns the poll or loop that passes its context on as a parameter, if that is all that sets it.
func pollOf(g *callgraph.Graph, param *mir.Node) mir.Target {
	if param.Op != mir.Param {
		return mir.Target{}
	}
	leads := g.Leads(param.Func())
	if len(leads) != 1 || !g.Effects(leads[0]).Has(model.CallAgain, model.RunLoop) || Of(g.Target(leads[0])) == nil {
		return mir.Target{}
	}
	return g.Target(leads[0])
}

// IsDiscarded reports whether nothing keeps the cancel of a call such as WithCancel.
func IsDiscarded(g *callgraph.Graph, derive *mir.Node) bool {
	kept := false
	uses := g.Uses(derive.Result(1), func(u valueflow.Use) ([]*mir.Node, bool) {
		kept = kept || u.Node.Op == mir.Store
		return nil, false
	})
	// In a test, a cancel that is stored and never called is a fault of the teardown.
	return len(uses) == 0 && (!kept || !derive.Unit().IsTestCode())
}

// IsNeverClosed reports whether nothing can close or send on a channel that the user made.
func IsNeverClosed(g *callgraph.Graph, made *mir.Node) bool {
	readOnly := func(u valueflow.Use) bool { return u.Node.Op == mir.Narrow || u.Node.Op == mir.Receive }
	uses := g.Uses(made, func(u valueflow.Use) ([]*mir.Node, bool) { return nil, readOnly(u) })
	return !slices.ContainsFunc(uses, func(u valueflow.Use) bool { return !readOnly(u) })
}

// IsEndlessRoot reports whether an origin is a context or channel that never ends.
func IsEndlessRoot(g *callgraph.Graph, n *mir.Node) bool {
	switch n.Op {
	case mir.Nil:
		return n.Kind == mir.Done || n.Kind == mir.Chan
	case mir.Load:
		slots, open := g.Slots(n.Args[0])
		neverSet := (n.Kind == mir.Done || n.Kind == mir.Chan) && !open && len(valueflow.Stores(slots...)) == 0
		return neverSet || n.Args[0].Name == model.NeverStop
	case mir.MakeChan:
		return IsNeverClosed(g, n)
	}
	maker := Maker(g, n)
	return maker.Does(model.RootContext) || maker.Does(model.SignalContext) && !MaySignal(g, n)
}

// MaySignal reports whether a signal can end a signal context: in a program, or in tests that send one.
func MaySignal(g *callgraph.Graph, made *mir.Node) bool {
	return GetsSignals(made.Unit()) || made.Unit().Effects.Has(model.SendSignal) || g.Unit.Effects.Has(model.SendSignal)
}

// GetsSignals reports whether code of the unit is ended by a signal, which a test is not.
func GetsSignals(u *mir.Unit) bool { return !u.Test && (u.Main || !u.Harness) }

// IsEndless reports whether nothing can end a context or stop channel, wherever it comes from.
func IsEndless(g *callgraph.Graph, ctx *mir.Node) bool {
	origins := g.Origins(ctx, upTo(g, func(maker mir.Target) bool { return maker.Does(model.CancelContext) && IsDiscarded(g, maker.Call) }))
	return len(origins) > 0 && !slices.ContainsFunc(origins, func(o valueflow.Origin) bool { return !IsEndlessRoot(g, o.Node) })
}

// Descends reports whether a context, wherever it comes from, has an ancestor that a wanted call
// made, with no deadline in between.
func Descends(g *callgraph.Graph, ctx *mir.Node, wanted func(maker mir.Target) bool) bool {
	origins := g.Origins(ctx, upTo(g, func(maker mir.Target) bool { return maker.Does(model.CancelContext) && !wanted(maker) }))
	return len(origins) > 0 && !slices.ContainsFunc(origins, func(o valueflow.Origin) bool { return !wanted(Maker(g, o.Node)) })
}

// UsesOf returns the uses of a context, of its descendants and of their Done channels.
func UsesOf(g *callgraph.Graph, ctx *mir.Node) []valueflow.Use {
	derives := model.SetOf(model.WrapContext, model.CancelContext, model.ExpireContext, model.NotifyContext, model.DoneChannel)
	return g.Uses(ctx, func(use valueflow.Use) ([]*mir.Node, bool) {
		if use.Node.IsCall() && g.Effects(use.Node).Meets(derives) {
			return []*mir.Node{use.Node.Result(0)}, true
		}
		return nil, false
	})
}

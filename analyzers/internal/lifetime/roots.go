// Package lifetime tells which context or stop channel a thing runs on, and whether anything can
// end it. It ignores the order of events: that is package teardown's question.
package lifetime

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
)

// Of returns the context or stop channel that a call runs on, or nil.
func Of(call flow.Target) *flow.Node { return call.Arg(flow.Context, flow.Done) }

// Maker returns the library call that n is a result of. Its Role is NoRole for any other node.
func Maker(g *flow.Graph, n *flow.Node) flow.Target {
	if n.Op != flow.Result {
		return flow.Target{}
	}
	return g.Target(n.Args[0])
}

// upTo is a step that goes from a context to its parent through wrappers, and through the calls
// that passes accepts.
func upTo(g *flow.Graph, passes func(flow.Target) bool) flow.Step {
	return func(n *flow.Node) ([]*flow.Node, bool) {
		maker := Maker(g, n)
		if maker.Role == kube.NoRole || Of(maker) == nil {
			return nil, false
		}
		if maker.Role == kube.WrapContext || maker.Role == kube.DoneChannel || passes(maker) {
			return []*flow.Node{Of(maker)}, true
		}
		return nil, false
	}
}

// HasDeadline reports whether a context is seen to carry a deadline, wherever it comes from.
func HasDeadline(g *flow.Graph, ctx *flow.Node) bool {
	inherits := kube.RolesOf(kube.CancelContext, kube.GroupContext, kube.NotifyContext)
	toParent := upTo(g, func(maker flow.Target) bool { return inherits.Has(maker.Role) })
	origins := g.Origins(ctx, func(n *flow.Node) ([]*flow.Node, bool) {
		if poll := pollOf(g, n); poll.Call != nil && poll.Name != kube.PollWithDeadline {
			return []*flow.Node{Of(poll)}, true
		}
		return toParent(n)
	})
	return len(origins) > 0 && !slices.ContainsFunc(origins, func(o flow.Origin) bool {
		return Maker(g, o.Node).Role != kube.ExpireContext && pollOf(g, o.Node).Name != kube.PollWithDeadline
	})
}

// pollOf returns the poll or loop that passes its context on as a parameter, if that is all that sets it.
func pollOf(g *flow.Graph, param *flow.Node) flow.Target {
	if param.Op != flow.Param {
		return flow.Target{}
	}
	leads := g.Leads(param.Func())
	if len(leads) != 1 || !kube.RolesOf(kube.CallAgain, kube.RunLoop).Has(g.RoleOf(leads[0])) || Of(g.Target(leads[0])) == nil {
		return flow.Target{}
	}
	return g.Target(leads[0])
}

// IsDiscarded reports whether nothing keeps the cancel of a call such as WithCancel.
func IsDiscarded(g *flow.Graph, derive *flow.Node) bool {
	kept := false
	uses := g.Uses(derive.Result(1), func(u flow.Use) ([]*flow.Node, bool) {
		kept = kept || u.Node.Op == flow.Store
		return nil, false
	})
	// In a test, a cancel that is stored and never called is a fault of the teardown.
	return len(uses) == 0 && (!kept || !derive.Unit().IsTestCode())
}

// IsNeverClosed reports whether nothing can close or send on a channel that the user made.
func IsNeverClosed(g *flow.Graph, made *flow.Node) bool {
	readOnly := func(u flow.Use) bool { return u.Node.Op == flow.Narrow || u.Node.Op == flow.Receive }
	uses := g.Uses(made, func(u flow.Use) ([]*flow.Node, bool) { return nil, readOnly(u) })
	return !slices.ContainsFunc(uses, func(u flow.Use) bool { return !readOnly(u) })
}

// IsEndlessRoot reports whether an origin is a context or channel that never ends.
func IsEndlessRoot(g *flow.Graph, n *flow.Node) bool {
	switch n.Op {
	case flow.Nil:
		return n.Kind == flow.Done || n.Kind == flow.Chan
	case flow.Load:
		slots, open := g.Slots(n.Args[0])
		neverSet := (n.Kind == flow.Done || n.Kind == flow.Chan) && !open && len(flow.Stores(slots...)) == 0
		return neverSet || n.Args[0].Name == kube.NeverStop
	case flow.MakeChan:
		return IsNeverClosed(g, n)
	}
	role := Maker(g, n).Role
	return role == kube.RootContext || role == kube.SignalContext && !MaySignal(g, n)
}

// MaySignal reports whether a signal can end a signal context: in a program, or in tests that send one.
func MaySignal(g *flow.Graph, made *flow.Node) bool {
	return GetsSignals(made.Unit()) || made.Unit().Roles.Has(kube.SendSignal) || g.Unit.Roles.Has(kube.SendSignal)
}

// GetsSignals reports whether code of the unit is ended by a signal, which a test is not.
func GetsSignals(u *flow.Unit) bool { return !u.Test && (u.Main || !u.Harness) }

// IsEndless reports whether nothing can end a context or stop channel, wherever it comes from.
func IsEndless(g *flow.Graph, ctx *flow.Node) bool {
	origins := g.Origins(ctx, upTo(g, func(maker flow.Target) bool { return maker.Role == kube.CancelContext && IsDiscarded(g, maker.Call) }))
	return len(origins) > 0 && !slices.ContainsFunc(origins, func(o flow.Origin) bool { return !IsEndlessRoot(g, o.Node) })
}

// Descends reports whether a context, wherever it comes from, has an ancestor that a wanted call
// made, with no deadline in between.
func Descends(g *flow.Graph, ctx *flow.Node, wanted func(maker flow.Target) bool) bool {
	origins := g.Origins(ctx, upTo(g, func(maker flow.Target) bool { return maker.Role == kube.CancelContext && !wanted(maker) }))
	return len(origins) > 0 && !slices.ContainsFunc(origins, func(o flow.Origin) bool { return !wanted(Maker(g, o.Node)) })
}

// UsesOf returns the uses of a context, of its descendants and of their Done channels.
func UsesOf(g *flow.Graph, ctx *flow.Node) []flow.Use {
	derives := kube.RolesOf(kube.WrapContext, kube.CancelContext, kube.ExpireContext, kube.NotifyContext, kube.DoneChannel)
	return g.Uses(ctx, func(use flow.Use) ([]*flow.Node, bool) {
		if use.Node.IsCall() && derives.Has(g.Target(use.Node).Role) {
			return []*flow.Node{use.Node.Result(0)}, true
		}
		return nil, false
	})
}

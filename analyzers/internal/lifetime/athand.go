package lifetime

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
)

// AtHand returns the contexts and stop channels that a call could run on, and that can end:
// the parameters and earlier results of the functions around it, the nearest function's first, and
// the addresses of its receiver's fields. A result counts only if a variable in scope holds it,
// which is for the caller to check.
func AtHand(g *flow.Graph, call *flow.Node) []*flow.Node {
	var found []*flow.Node
	for at := call; at != nil; at = creation(g, at.Func()) {
		fn := at.Func()
		for n := range fn.Nodes() {
			made := (n.Op == flow.Result || n.Op == flow.MakeChan) && (n.ID < at.ID || fn.Init)
			if (n.Op == flow.Param || made) && isStopSignal(g, n, at) && canEnd(g, n, call) {
				found = append(found, n)
			}
		}
		if fn.Method && fn.Param(0) != nil {
			found = append(found, fieldsAtHand(g, fn.Param(0).Type)...)
		}
	}
	return found
}

// creation returns the node that makes a literal, or nil.
func creation(g *flow.Graph, literal *flow.Func) *flow.Node {
	if mentions := g.Named(literal.Name); literal.Parent != nil && len(mentions) > 0 {
		return mentions[0]
	}
	return nil
}

// isStopSignal tells a context or stop channel that will do for long-running work from a
// deadline, a channel of results or of readiness, and a context that ends with a short call.
func isStopSignal(g *flow.Graph, n, at *flow.Node) bool {
	if n.Kind == flow.Context {
		maker := Maker(g, n)
		short := maker.Role == kube.CancelContext && GetsSignals(n.Unit()) && at.Func().Name.Name() != "main" && cancelsItself(g, maker.Call)
		return !HasDeadline(g, n) && !short && n.Type != kube.SpecContext
	}
	if n.Kind != flow.Done && n.Kind != flow.Chan || n.Type != flow.Signal {
		return false
	}
	closedOnExit := false
	for _, use := range g.Uses(n, nil) {
		switch user := use.Node; {
		case user.Role == kube.CloseChannel && user.Op == flow.Defer && user.Func() == n.Func() && n.Op == flow.MakeChan:
			closedOnExit = true
		case user.Role == kube.CloseChannel && n.Func().Encloses(user.Func()), user.Op == flow.Send,
			user.Op == flow.Receive && user.Func() == at.Func() && user.ID < at.ID:
			return false
		}
	}
	return n.Op != flow.MakeChan || closedOnExit
}

func canEnd(g *flow.Graph, n, call *flow.Node) bool {
	if n.Kind == flow.Chan {
		return true
	}
	return !IsEndless(g, n) &&
		!slices.ContainsFunc(Endless(g, flow.Target{Call: call, Args: []*flow.Node{n}}), func(h Handover) bool { return h.Call == call })
}

// fieldsAtHand returns the fields of a type that always hold a context or stop channel that can end.
func fieldsAtHand(g *flow.Graph, holder kube.Symbol) []*flow.Node {
	var found []*flow.Node
	for _, field := range g.Fields(holder) {
		stores := flow.Stores(g.Named(field.Name)...)
		if len(stores) > 0 && !slices.ContainsFunc(stores, func(store *flow.Node) bool {
			stored := store.Args[1]
			return stored.Kind != flow.Context && (stored.Kind != flow.Done || stored.Type != flow.Signal) ||
				IsEndless(g, stored) || HasDeadline(g, stored)
		}) {
			found = append(found, field)
		}
	}
	return found
}

// IsCleanup reports whether a handover detaches work on purpose, once its context has ended or
// its function is on the way out.
func IsCleanup(g *flow.Graph, h Handover) bool {
	if !slices.ContainsFunc(h.Roots, func(root flow.Origin) bool { return Maker(g, root.Node).Name == "context.WithoutCancel" }) {
		return false
	}
	fn := h.Call.Func()
	for n := range fn.Nodes() {
		if n.Op == flow.Receive && n.ID < h.Call.ID {
			return true
		}
	}
	return h.Call.Op == flow.Defer || fn.Parent != nil && isDeferredBy(g, fn.Parent, fn)
}

// QueueControllers returns, for each function that drives a workqueue until a context or channel
// ends, its wait for that end, as if that were a call.
func QueueControllers(g *flow.Graph) []flow.Target {
	if !g.Mentions(kube.ShutDownQueue) {
		return nil
	}
	var waits []flow.Target
	for _, shutDown := range g.Calls(kube.ShutDownQueue) {
		fn := shutDown.Call.Func()
		for fn.Parent != nil {
			fn = fn.Parent
		}
		for n := range fn.Nodes() {
			if n.Op == flow.Receive && len(n.Args) == 1 && n.Int == 0 {
				waits = append(waits, flow.Target{Call: n, Args: n.Args})
			}
		}
	}
	return waits
}

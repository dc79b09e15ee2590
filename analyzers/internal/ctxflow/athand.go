package ctxflow

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// AtHand returns the contexts and stop channels that a call could run on, and that can end:
// the parameters and earlier results of the functions around it, the nearest function's first, and
// the addresses of the fields of its receiver and other parameters. A result counts only if a variable in scope holds it,
// which is for the caller to check.
func AtHand(g *callgraph.Graph, call *mir.Node) []*mir.Node {
	var found []*mir.Node
	for at := call; at != nil; at = creation(g, at.Func()) {
		fn := at.Func()
		for n := range fn.Nodes() {
			made := (n.Op == mir.Result || n.Op == mir.MakeChan) && (n.ID < at.ID || fn.Init)
			if (n.Op == mir.Param || made) && isStopSignal(g, n, at) && canEnd(g, n, call) {
				found = append(found, n)
			}
		}
		for _, param := range fn.Params {
			if param != nil && param.Type != "" && g.Owns(param.Type) {
				found = append(found, fieldsAtHand(g, param.Type)...)
			}
		}
	}
	return found
}

// creation returns the node that makes a literal, or nil.
func creation(g *callgraph.Graph, literal *mir.Func) *mir.Node {
	if mentions := g.Named(literal.Name); literal.Parent != nil && len(mentions) > 0 {
		return mentions[0]
	}
	return nil
}

// isStopSignal tells a context or stop channel that will do for long-running work from a
// deadline, a channel of results or of readiness, and a context that ends with a short call.
func isStopSignal(g *callgraph.Graph, n, at *mir.Node) bool {
	if n.Kind == mir.Context {
		maker := Maker(g, n)
		short := maker.Does(model.CancelContext) && GetsSignals(n.Unit()) && at.Func().Name.Name() != "main" && cancelsItself(g, maker.Call.Result(1))
		return !HasDeadline(g, n) && !short && n.Type != model.SpecContext
	}
	if n.Kind != mir.Done && n.Kind != mir.Chan || n.Type != mir.Signal {
		return false
	}
	closedOnExit := false
	for _, use := range g.Uses(n, nil) {
		switch user := use.Node; {
		case user.Does(model.CloseChannel) && user.Op == mir.Defer && user.Func() == n.Func() && n.Op == mir.MakeChan:
			closedOnExit = true
		case user.Does(model.CloseChannel) && n.Func().Encloses(user.Func()), user.Op == mir.Send,
			user.Op == mir.Receive && user.Func() == at.Func() && user.ID < at.ID:
			return false
		}
	}
	return n.Op != mir.MakeChan || closedOnExit
}

func canEnd(g *callgraph.Graph, n, call *mir.Node) bool {
	if n.Kind == mir.Chan {
		return true
	}
	return !IsEndless(g, n) &&
		!slices.ContainsFunc(Endless(g, mir.Target{Call: call, Args: []*mir.Node{n}}), func(h EndlessCall) bool { return h.Call == call })
}

// fieldsAtHand returns the fields of a type that always hold a context or stop channel that can end.
func fieldsAtHand(g *callgraph.Graph, holder model.Symbol) []*mir.Node {
	var found []*mir.Node
	for _, field := range g.Fields(holder) {
		stores := valueflow.Stores(g.Named(field.Name)...)
		if len(stores) > 0 && !slices.ContainsFunc(stores, func(store *mir.Node) bool {
			stored := store.Args[1]
			return stored.Kind != mir.Context && (stored.Kind != mir.Done || stored.Type != mir.Signal) ||
				IsEndless(g, stored) || HasDeadline(g, stored)
		}) {
			found = append(found, field)
		}
	}
	return found
}

// IsCleanup reports whether a handover detaches work on purpose, once its context has ended or
// its function is on the way out.
func IsCleanup(g *callgraph.Graph, h EndlessCall) bool {
	if !h.isOnPurpose(g) {
		return false
	}
	fn := h.Call.Func()
	for n := range fn.Nodes() {
		if n.Op == mir.Receive && n.ID < h.Call.ID {
			return true
		}
	}
	return h.Call.Op == mir.Defer || fn.Parent != nil && isDeferredBy(g, fn.Parent, fn)
}

// QueueControllers returns, for each function that drives a workqueue until a context or channel
// ends, its wait for that end, as if that were a call.
func QueueControllers(g *callgraph.Graph) []mir.Target {
	if !g.Mentions(model.ShutDownQueue) {
		return nil
	}
	var waits []mir.Target
	for _, shutDown := range g.Calls(model.ShutDownQueue) {
		fn := shutDown.Call.Func()
		for fn.Parent != nil {
			fn = fn.Parent
		}
		for n := range fn.Nodes() {
			if n.Op == mir.Receive && len(n.Args) == 1 && n.Int == 0 {
				waits = append(waits, mir.Target{Call: n, Args: n.Args})
			}
		}
	}
	return waits
}

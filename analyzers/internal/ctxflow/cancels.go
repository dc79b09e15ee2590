package ctxflow

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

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

// cancelAt returns the cancel that a call such as WithCancel makes. Where a helper does no more than
// return it to a function around a node, that function's result stands for it, apart from other callers'.
//
//	func limited() (context.Context, context.CancelFunc) { return context.WithTimeout(…) }
func cancelAt(g *callgraph.Graph, derive, at *mir.Node) *mir.Node {
	cancel := derive.Result(1)
	if cancel == nil || slices.ContainsFunc(cancel.Users, func(user *mir.Node) bool { return user.Op != mir.Return }) {
		return cancel
	}
	for fn := at.Func(); fn != nil; fn = fn.Parent {
		for n := range fn.Nodes() {
			isIt := func(o valueflow.Origin) bool { return o.Node == cancel }
			if n.Op == mir.Result && n.Kind == mir.Function && slices.ContainsFunc(g.LocalOrigins(n, nil), isIt) {
				return n
			}
		}
	}
	return cancel
}

// cancelsItself reports whether nothing but the function that holds a cancel calls it, and only on its way out.
func cancelsItself(g *callgraph.Graph, cancel *mir.Node) bool {
	return cancel == nil ||
		!slices.ContainsFunc(g.Uses(cancel, nil), func(use valueflow.Use) bool { return !use.Calls() || use.Node.Func() != cancel.Func() }) &&
			!slices.ContainsFunc(slices.Collect(cancel.Func().Nodes()), func(n *mir.Node) bool { return n.Op == mir.Go })
}

// cancelsOnlyAfterwards reports whether a program's function blocks on a context that only that
// function cancels, on its way out:
//
//	ctx, cancel := context.WithCancel(context.Background())
//	defer cancel()
//	mgr.Start(ctx)
func (h EndlessCall) cancelsOnlyAfterwards(g *callgraph.Graph, derive *mir.Node) bool {
	cancel := cancelAt(g, derive, h.Call)
	if cancel == nil {
		return false
	}
	fn := cancel.Func()
	if !GetsSignals(fn.Unit) || !fn.Encloses(h.Call.Func()) {
		return false
	}
	if waits := h.Blocks && (h.Call.Func() == fn || awaitsUncancelled(g, cancel, h.Call.Func())); !waits && !waitsForever(g, derive, cancel) {
		return false
	}
	return !slices.ContainsFunc(g.Uses(cancel, nil), func(use valueflow.Use) bool {
		return !use.Calls() || use.Node.Op == mir.Go || use.Node.Func() != fn && !isDeferredBy(g, fn, use.Node.Func())
	})
}

func isDeferredBy(g *callgraph.Graph, fn, literal *mir.Func) bool {
	callers := g.Callers(literal)
	return literal.Parent == fn && !callers.Open &&
		!slices.ContainsFunc(callers.Calls, func(t mir.Target) bool { return t.Call.Op != mir.Defer || t.Call.Func() != fn })
}

// waitsForever reports whether the function that holds a cancel waits on its context alone, or on
// nothing, without first calling it.
func waitsForever(g *callgraph.Graph, derive, cancel *mir.Node) bool {
	for n := range cancel.Func().Nodes() {
		if n.Op != mir.Receive || n.Int != 0 || len(n.Args) > 1 {
			continue
		}
		if len(n.Args) == 0 || allRoots(g, n.Args[0], func(mir.Target) bool { return false }, func(root *mir.Node) bool { return root == derive.Result(0) }) {
			return !isCalledAhead(g, cancel, n)
		}
	}
	return false
}

// awaitsUncancelled reports whether the function that holds a cancel starts a literal in a goroutine, and
// then waits for that alone without first calling it.
func awaitsUncancelled(g *callgraph.Graph, cancel *mir.Node, literal *mir.Func) bool {
	return slices.ContainsFunc(g.Leads(literal), func(lead *mir.Node) bool {
		return Spawns(g, lead) && slices.ContainsFunc(HeldUp(g)(lead), func(join *mir.Node) bool {
			return join.Func() == cancel.Func() && join.Op != mir.Defer && !isCalledAhead(g, cancel, join)
		})
	})
}

func isCalledAhead(g *callgraph.Graph, cancel, wait *mir.Node) bool {
	return slices.ContainsFunc(g.Uses(cancel, nil), func(use valueflow.Use) bool {
		return use.Node.Op == mir.Call && use.Node.Func() == wait.Func() && mir.Reaches(use.Node, wait)
	})
}

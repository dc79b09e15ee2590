package ctxflow

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// A EndlessCall is a call that passes an endless context on its way to the call asked about.
type EndlessCall struct {
	Call  *mir.Node // the call asked about, or, where that takes a parameter, the one that passes it in
	Arg   *mir.Node // the context at Call
	Roots []valueflow.Origin
	// Blocks means that Call returns only once the call asked about has.
	Blocks bool
}

// Site returns where the graph's own unit completes the evidence, or nil if an imported one does.
func (h EndlessCall) Site(g *callgraph.Graph) *mir.Node {
	if g.Here(h.Call) {
		return h.Call
	}
	for _, root := range h.Roots {
		if root.Gate != nil {
			return root.Gate
		}
	}
	return nil
}

// Endless returns each way in which a call gets a context or stop channel that nothing can end.
func Endless(g *callgraph.Graph, call mir.Target) []EndlessCall {
	type state struct {
		call, arg *mir.Node
		blocks    bool
	}
	var found []EndlessCall
	seen := map[state]bool{}
	pending := []state{{call.Call, Of(call), call.Call.Op == mir.Call && !call.Does(model.StartInformers)}}
	for ; len(pending) > 0; pending = pending[1:] {
		at := pending[0]
		if at.arg == nil || seen[at] {
			continue
		}
		seen[at] = true
		h := EndlessCall{Call: at.call, Arg: at.arg, Blocks: at.blocks}
		param, ok := h.trace(g)
		switch {
		case ok && param == nil:
			found = append(found, h)
		case ok:
			for _, caller := range g.Callers(param.Func()).Calls {
				blocks := at.blocks && at.call.Func() == param.Func() && caller.Call.Op == mir.Call
				pending = append(pending, state{caller.Call, caller.Passes(param), blocks})
			}
		}
	}
	return found
}

// trace finds the handover's roots. It succeeds if all are endless, but for at most one parameter.
func (h *EndlessCall) trace(g *callgraph.Graph) (param *mir.Node, ok bool) {
	origins := g.LocalOrigins(h.Arg, upTo(g, func(maker mir.Target) bool {
		return maker.Does(model.CancelContext) && (IsDiscarded(g, maker.Call) || h.cancelsOnlyAfterwards(g, maker.Call))
	}))
	for _, origin := range origins {
		switch n := origin.Node; {
		case IsEndlessRoot(g, n):
			h.Roots = append(h.Roots, origin)
		case n.Op == mir.Param && n.Func().Encloses(h.Call.Func()) && param == nil:
			param = n
		default:
			return nil, false
		}
	}
	return param, len(origins) > 0
}

// cancelsOnlyAfterwards reports whether a program's function blocks on a context that only that
// function cancels, on its way out.
func (h *EndlessCall) cancelsOnlyAfterwards(g *callgraph.Graph, derive *mir.Node) bool {
	fn := derive.Func()
	if !GetsSignals(fn.Unit) || !fn.Encloses(h.Call.Func()) {
		return false
	}
	if waits := h.Blocks && (h.Call.Func() == fn || awaits(g, fn, h.Call.Func())); !waits && !waitsForever(g, derive) {
		return false
	}
	return !slices.ContainsFunc(g.Uses(derive.Result(1), nil), func(use valueflow.Use) bool {
		return !use.Calls() || use.Node.Op == mir.Go || use.Node.Func() != fn && !isDeferredBy(g, fn, use.Node.Func())
	})
}

func isDeferredBy(g *callgraph.Graph, fn, literal *mir.Func) bool {
	callers := g.Callers(literal)
	return literal.Parent == fn && !callers.Open &&
		!slices.ContainsFunc(callers.Calls, func(t mir.Target) bool { return t.Call.Op != mir.Defer || t.Call.Func() != fn })
}

// waitsForever reports whether the function that derives a context then waits on it alone, or on
// nothing, without first calling its cancel.
func waitsForever(g *callgraph.Graph, derive *mir.Node) bool {
	isDerived := func(o valueflow.Origin) bool { return o.Node == derive.Result(0) }
	for n := range derive.Func().Nodes() {
		if n.Op != mir.Receive || n.Int != 0 || len(n.Args) > 1 {
			continue
		}
		if len(n.Args) == 0 || slices.ContainsFunc(g.Origins(n.Args[0], upTo(g, func(mir.Target) bool { return false })), isDerived) {
			return !slices.ContainsFunc(g.Uses(derive.Result(1), nil), func(use valueflow.Use) bool {
				return use.Node.Op == mir.Call && use.Node.Func() == n.Func() && mir.Reaches(use.Node, n)
			})
		}
	}
	return false
}

// awaits reports whether a function gives a literal to a group, and waits for that group.
func awaits(g *callgraph.Graph, fn, literal *mir.Func) bool {
	group := func(call *mir.Node) []valueflow.Origin { return g.Origins(call.Args[0], nil) }
	for n := range fn.Nodes() {
		joins := func(use valueflow.Use) bool {
			return use.Node.Does(model.CallAsync) && slices.Equal(group(use.Node), group(n))
		}
		if n.Op == mir.Call && n.Does(model.AwaitGroup) && slices.ContainsFunc(g.Callers(literal).Handed, joins) {
			return true
		}
	}
	return false
}

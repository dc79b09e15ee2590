package lifetime

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
)

// A Handover is a call that passes an endless context on its way to the call asked about.
type Handover struct {
	Call  *flow.Node // the call asked about, or, where that takes a parameter, the one that passes it in
	Arg   *flow.Node // the context at Call
	Roots []flow.Origin
	// Blocks means that Call returns only once the call asked about has.
	Blocks bool
}

// Site returns where the graph's own unit completes the evidence, or nil if an imported one does.
func (h Handover) Site(g *flow.Graph) *flow.Node {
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
func Endless(g *flow.Graph, call flow.Target) []Handover {
	type state struct {
		call, arg *flow.Node
		blocks    bool
	}
	var found []Handover
	seen := map[state]bool{}
	pending := []state{{call.Call, Of(call), call.Call.Op == flow.Call && call.Role != kube.StartInformers}}
	for ; len(pending) > 0; pending = pending[1:] {
		at := pending[0]
		if at.arg == nil || seen[at] {
			continue
		}
		seen[at] = true
		h := Handover{Call: at.call, Arg: at.arg, Blocks: at.blocks}
		param, ok := h.trace(g)
		switch {
		case ok && param == nil:
			found = append(found, h)
		case ok:
			for _, caller := range g.Callers(param.Func()).Calls {
				blocks := at.blocks && at.call.Func() == param.Func() && caller.Call.Op == flow.Call
				pending = append(pending, state{caller.Call, caller.Passes(param), blocks})
			}
		}
	}
	return found
}

// trace finds the handover's roots. It succeeds if all are endless, but for at most one parameter.
func (h *Handover) trace(g *flow.Graph) (param *flow.Node, ok bool) {
	origins := g.LocalOrigins(h.Arg, upTo(g, func(maker flow.Target) bool {
		return maker.Role == kube.CancelContext && (IsDiscarded(g, maker.Call) || h.cancelsOnlyAfterwards(g, maker.Call))
	}))
	for _, origin := range origins {
		switch n := origin.Node; {
		case IsEndlessRoot(g, n):
			h.Roots = append(h.Roots, origin)
		case n.Op == flow.Param && n.Func().Encloses(h.Call.Func()) && param == nil:
			param = n
		default:
			return nil, false
		}
	}
	return param, len(origins) > 0
}

// cancelsOnlyAfterwards reports whether a program's function blocks on a context that only that
// function cancels, on its way out.
func (h *Handover) cancelsOnlyAfterwards(g *flow.Graph, derive *flow.Node) bool {
	fn := derive.Func()
	if !GetsSignals(fn.Unit) || !fn.Encloses(h.Call.Func()) {
		return false
	}
	if waits := h.Blocks && (h.Call.Func() == fn || awaits(g, fn, h.Call.Func())); !waits && !waitsForever(g, derive) {
		return false
	}
	return !slices.ContainsFunc(g.Uses(derive.Result(1), nil), func(use flow.Use) bool {
		return !use.Calls() || use.Node.Op == flow.Go || use.Node.Func() != fn && !isDeferredBy(g, fn, use.Node.Func())
	})
}

func isDeferredBy(g *flow.Graph, fn, literal *flow.Func) bool {
	callers := g.Callers(literal)
	return literal.Parent == fn && !callers.Open &&
		!slices.ContainsFunc(callers.Calls, func(t flow.Target) bool { return t.Call.Op != flow.Defer || t.Call.Func() != fn })
}

// waitsForever reports whether the function that derives a context then waits on it alone, or on
// nothing, without first calling its cancel.
func waitsForever(g *flow.Graph, derive *flow.Node) bool {
	isDerived := func(o flow.Origin) bool { return o.Node == derive.Result(0) }
	for n := range derive.Func().Nodes() {
		if n.Op != flow.Receive || n.Int != 0 || len(n.Args) > 1 {
			continue
		}
		if len(n.Args) == 0 || slices.ContainsFunc(g.Origins(n.Args[0], upTo(g, func(flow.Target) bool { return false })), isDerived) {
			return !slices.ContainsFunc(g.Uses(derive.Result(1), nil), func(use flow.Use) bool {
				return use.Node.Op == flow.Call && use.Node.Func() == n.Func() && flow.Reaches(use.Node, n)
			})
		}
	}
	return false
}

// awaits reports whether a function gives a literal to a group, and waits for that group.
func awaits(g *flow.Graph, fn, literal *flow.Func) bool {
	group := func(call *flow.Node) []flow.Origin { return g.Origins(call.Args[0], nil) }
	for n := range fn.Nodes() {
		joins := func(use flow.Use) bool {
			return use.Node.Role == kube.CallAsync && slices.Equal(group(use.Node), group(n))
		}
		if n.Op == flow.Call && n.Role == kube.AwaitGroup && slices.ContainsFunc(g.Callers(literal).Handed, joins) {
			return true
		}
	}
	return false
}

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

// isOnPurpose reports whether the context was cut loose from another, as by WithoutCancel.
func (h EndlessCall) isOnPurpose(g *callgraph.Graph) bool {
	return slices.ContainsFunc(h.Roots, func(root valueflow.Origin) bool { return Maker(g, root.Node).Does(model.DetachContext) })
}

// Endless returns each way in which a call gets a context or stop channel that nothing can end.
func Endless(g *callgraph.Graph, call mir.Target) []EndlessCall {
	return supplies(g, call, func(h EndlessCall, maker mir.Target) bool {
		return maker.Does(model.CancelContext) && (IsDiscarded(g, maker.Call) || h.cancelsOnlyAfterwards(g, maker.Call))
	})
}

// Detached returns each way in which a call gets a context that may have a deadline, but that no
// shutdown reaches:
//
//	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
//	defer cancel()
func Detached(g *callgraph.Graph, call mir.Target) []EndlessCall {
	return supplies(g, call, func(h EndlessCall, maker mir.Target) bool {
		return maker.Does(model.GroupContext) || maker.Does(model.CancelContext, model.ExpireContext) && cancelsItself(g, cancelAt(g, maker.Call, h.Call))
	})
}

// supplies judges each caller on its own: where a call's context is a parameter, and otherwise
// endless, it goes on with the calls that pass that parameter.
func supplies(g *callgraph.Graph, call mir.Target, passes func(EndlessCall, mir.Target) bool) []EndlessCall {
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
		param, ok := h.trace(g, func(maker mir.Target) bool { return passes(h, maker) })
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

// trace finds the roots. It succeeds if all are endless, but for at most one parameter.
func (h *EndlessCall) trace(g *callgraph.Graph, passes through) (param *mir.Node, ok bool) {
	origins := g.LocalOrigins(h.Arg, upTo(g, passes))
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

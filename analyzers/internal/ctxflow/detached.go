package ctxflow

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// Detached traces a context that may have a deadline, but that no shutdown reaches. It returns the
// endless roots, and the one parameter that the context may also come from. It fails if the context
// may come from anything else, or if a cancel on the way is kept for other code to call.
func Detached(g *callgraph.Graph, ctx *mir.Node) (roots []*mir.Node, param *mir.Node, ok bool) {
	origins := g.LocalOrigins(ctx, upTo(g, func(maker mir.Target) bool {
		derives := maker.Does(model.CancelContext) || maker.Does(model.ExpireContext)
		return maker.Does(model.GroupContext) || derives && cancelsItself(g, maker.Call)
	}))
	for _, origin := range origins {
		switch n := origin.Node; {
		case IsEndlessRoot(g, n):
			roots = append(roots, n)
		case n.Op == mir.Param && param == nil:
			param = n
		default:
			return nil, nil, false
		}
	}
	return roots, param, len(origins) > 0
}

// cancelsItself reports whether nothing but the function that derives a context calls its cancel,
// and only on its way out.
func cancelsItself(g *callgraph.Graph, derive *mir.Node) bool {
	return !slices.ContainsFunc(g.Uses(derive.Result(1), nil), func(use valueflow.Use) bool {
		return !use.Calls() || use.Node.Func() != derive.Func()
	}) && !slices.ContainsFunc(slices.Collect(derive.Func().Nodes()), func(n *mir.Node) bool { return n.Op == mir.Go })
}

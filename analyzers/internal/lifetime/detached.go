package lifetime

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
)

// Detached traces a context that may have a deadline, but that no shutdown reaches. It returns the
// endless roots, and the one parameter that the context may also come from. It fails if the context
// may come from anything else, or if a cancel on the way is kept for other code to call.
func Detached(g *flow.Graph, ctx *flow.Node) (roots []*flow.Node, param *flow.Node, ok bool) {
	origins := g.LocalOrigins(ctx, upTo(g, func(maker flow.Target) bool {
		derives := maker.Role == kube.CancelContext || maker.Role == kube.ExpireContext
		return maker.Role == kube.GroupContext || derives && cancelsItself(g, maker.Call)
	}))
	for _, origin := range origins {
		switch n := origin.Node; {
		case IsEndlessRoot(g, n):
			roots = append(roots, n)
		case n.Op == flow.Param && param == nil:
			param = n
		default:
			return nil, nil, false
		}
	}
	return roots, param, len(origins) > 0
}

// cancelsItself reports whether nothing but the function that derives a context calls its cancel,
// and only on its way out.
func cancelsItself(g *flow.Graph, derive *flow.Node) bool {
	return !slices.ContainsFunc(g.Uses(derive.Result(1), nil), func(use flow.Use) bool {
		return !use.Calls() || use.Node.Func() != derive.Func()
	}) && !slices.ContainsFunc(slices.Collect(derive.Func().Nodes()), func(n *flow.Node) bool { return n.Op == flow.Go })
}

package lifetime

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
)

// RangesOverTicker reports whether a block leaves its loop only when a ticker's channel is closed, which it never is.
func RangesOverTicker(g *flow.Graph, block *flow.Block) bool {
	return block.OnClose && slices.ContainsFunc(block.Nodes, func(n *flow.Node) bool {
		return n.Op == flow.Receive && len(n.Args) == 1 && isTicker(g, n.Args[0])
	})
}

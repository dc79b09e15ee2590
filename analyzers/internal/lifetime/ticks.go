package lifetime

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
)

// RangesOverTicker reports whether a block leaves its loop only by the close of a channel that stays open, as a ticker's does.
func RangesOverTicker(g *flow.Graph, block *flow.Block) bool {
	return block.OnClose && slices.ContainsFunc(block.Nodes, func(n *flow.Node) bool {
		return n.Op == flow.Receive && len(n.Args) == 1 && staysOpen(g, n.Args[0])
	})
}

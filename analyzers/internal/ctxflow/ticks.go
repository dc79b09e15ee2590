package ctxflow

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
)

// RangesOverTicker reports whether a block leaves its loop only by the close of a channel that stays open, as a ticker's does.
func RangesOverTicker(g *callgraph.Graph, block *mir.Block) bool {
	return block.OnClose && slices.ContainsFunc(block.Nodes, func(n *mir.Node) bool {
		return n.Op == mir.Receive && len(n.Args) == 1 && staysOpen(g, n.Args[0])
	})
}

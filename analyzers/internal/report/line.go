package report

import (
	"go/ast"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// Line returns where to report a node of the graph's own unit: for a loop or select, its head without its body.
func Line(pass *analysis.Pass, g *callgraph.Graph, n *mir.Node) analysis.Range {
	for _, syntax := range source.Path(pass, g.Syntax(n)) {
		switch s := syntax.(type) {
		case *ast.ForStmt:
			return edit.Span{From: s.Pos(), To: s.Body.Lbrace}
		case *ast.RangeStmt:
			return edit.Span{From: s.Pos(), To: s.Body.Lbrace}
		case *ast.SelectStmt:
			for _, clause := range s.Body.List {
				if send, ok := clause.(*ast.CommClause).Comm.(*ast.SendStmt); ok && n.Op == mir.Send {
					return send
				}
			}
			if n.Op != mir.Loop {
				return edit.Span{From: s.Pos(), To: s.Body.Lbrace}
			}
		}
		if n.Op != mir.Loop {
			break
		}
	}
	return g.Syntax(n)
}

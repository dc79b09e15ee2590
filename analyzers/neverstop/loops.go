package neverstop

import (
	"go/ast"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// header returns a loop's line without its body.
func header(loop ast.Node) analysis.Range {
	switch loop := loop.(type) {
	case *ast.ForStmt:
		return edit.Span{From: loop.Pos(), To: loop.Body.Lbrace}
	case *ast.RangeStmt:
		return edit.Span{From: loop.Pos(), To: loop.Body.Lbrace}
	}
	return nil
}

// loopAround returns the header of the innermost loop that is or holds a node, or else the node.
func loopAround(pass *analysis.Pass, n ast.Node) analysis.Range {
	for _, enclosing := range source.Path(pass, n) {
		if head := header(enclosing); head != nil {
			return head
		}
	}
	return n
}

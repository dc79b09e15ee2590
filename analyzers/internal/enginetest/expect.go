package enginetest

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// Expect asks a question of each line of a program that ends in a comment such as `// => answer`, and
// compares. The question gets the last call or receive that starts on that line, with the graph of its unit.
func Expect(t *testing.T, archive string, question func(*callgraph.Graph, *mir.Node) string) {
	t.Helper()
	asked := map[string]bool{}
	Run(t, archive, func(pass *analysis.Pass) {
		nodes, graphs := map[string]*mir.Node{}, map[string]*callgraph.Graph{}
		for _, g := range callgraph.Of(pass) {
			for _, fn := range g.Unit.Funcs() {
				for n := range fn.Nodes() {
					if at := n.Where(); (n.IsCall() || n.Op == mir.Receive) && (nodes[at] == nil || nodes[at].Func() == fn) {
						nodes[at], graphs[at] = n, g
					}
				}
			}
		}
		for _, file := range pass.Files {
			for _, group := range file.Comments {
				comment := group.List[0]
				want, ok := strings.CutPrefix(comment.Text, "// =>")
				at := source.Where(pass.Fset, comment.Pos())
				if !ok {
					continue
				}
				if asked[at] = true; nodes[at] == nil {
					t.Errorf("%s: no call is left of this line", at)
				} else if got := question(graphs[at], nodes[at]); got != strings.TrimSpace(want) {
					t.Errorf("%s: got %q, want %q", at, got, strings.TrimSpace(want))
				}
			}
		}
	}, callgraph.Analyzer)
	if want := strings.Count(archive, "// =>"); len(asked) != want {
		t.Errorf("%d of %d lines were asked about", len(asked), want)
	}
}

// Describe lists nodes in a fixed order, each by its source or, in another package, by its function.
func Describe(g *callgraph.Graph, nodes ...*mir.Node) string {
	var texts []string
	for _, n := range nodes {
		if expr, ok := g.Syntax(n).(ast.Expr); ok {
			texts = append(texts, types.ExprString(expr))
		} else {
			texts = append(texts, "in "+n.Func().Title())
		}
	}
	slices.Sort(texts)
	return strings.Join(slices.Compact(texts), ", ")
}

package edit

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
)

// A Held is a value with the name that it has at some place.
type Held struct {
	Name
	Node *mir.Node
}

// ContextsAt returns the contexts and channels that code at a call can name, the nearest first:
// parameters and results of the functions around it, and the package's variables.
func ContextsAt(pass *analysis.Pass, g *callgraph.Graph, call *mir.Node) []Held {
	var held []Held
	collect := func(fn *mir.Func) {
		for _, n := range slices.Backward(slices.Collect(fn.Nodes())) {
			isNamed := n.Op == mir.Param || n.Op == mir.Result || n.Op == mir.MakeChan
			if !isNamed || n.Kind != mir.Context && n.Kind != mir.Done && n.Kind != mir.Chan {
				continue
			}
			if name, ok := NameAt(pass, g, n, g.Syntax(call).Pos()); ok && (fn.Init || g.Syntax(n).End() <= g.Syntax(call).Pos()) {
				held = append(held, Held{name, n})
			}
		}
	}
	for fn := call.Func(); fn != nil && !fn.Init; fn = fn.Parent {
		collect(fn)
	}
	collect(g.Unit.Funcs()[0])
	return held
}

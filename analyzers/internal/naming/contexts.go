package naming

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
)

// A Held is a value with the name that it has at some place.
type Held struct {
	Name
	Node *flow.Node
}

// ContextsAt returns the contexts and channels that code at a call can name, the nearest first:
// parameters and results of the functions around it, and the package's variables.
func ContextsAt(pass *analysis.Pass, g *flow.Graph, call *flow.Node) []Held {
	var held []Held
	collect := func(fn *flow.Func) {
		for _, n := range slices.Backward(slices.Collect(fn.Nodes())) {
			isNamed := n.Op == flow.Param || n.Op == flow.Result || n.Op == flow.MakeChan
			if !isNamed || n.Kind != flow.Context && n.Kind != flow.Done && n.Kind != flow.Chan {
				continue
			}
			if name, ok := At(pass, g, n, g.Syntax(call).Pos()); ok && (fn.Init || g.Syntax(n).End() <= g.Syntax(call).Pos()) {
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

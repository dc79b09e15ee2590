package ctxflow

import (
	"slices"
	"time"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// An Ancestry is all that a context or stop channel may come from, through variables, callers and
// every call that makes a child.
type Ancestry struct {
	g *callgraph.Graph
	// Nodes holds the value itself and each one on the way to its Roots.
	Nodes, Roots []*mir.Node
}

// AncestryOf traces the values that a variable may hold.
func AncestryOf(g *callgraph.Graph, values ...*mir.Node) Ancestry {
	a := Ancestry{g: g}
	toParent := upTo(g, func(maker mir.Target) bool {
		return maker.Does(model.CancelContext, model.ExpireContext, model.GroupContext, model.NotifyContext)
	})
	for _, value := range values {
		for _, origin := range g.Origins(value, func(n *mir.Node) ([]*mir.Node, bool) {
			a.Nodes = append(a.Nodes, n)
			return toParent(n)
		}) {
			a.Roots = append(a.Roots, origin.Node)
		}
	}
	return a
}

// Makers returns the calls with one of the effects that make the context or an ancestor.
func (a Ancestry) Makers(effects ...model.Effect) []mir.Target {
	var found []mir.Target
	for _, n := range a.Nodes {
		if maker := Maker(a.g, n); maker.Does(effects...) {
			found = append(found, maker)
		}
	}
	return found
}

// MayExpireWithin reports whether an ancestor has a deadline that is not seen to be further off.
func (a Ancestry) MayExpireWithin(d time.Duration) bool {
	return slices.ContainsFunc(a.Makers(model.ExpireContext), func(maker mir.Target) bool {
		return maker.Args[1] == nil || slices.ContainsFunc(a.g.Origins(maker.Args[1], nil), func(o valueflow.Origin) bool {
			return o.Node.Op != mir.Const || time.Duration(o.Node.Int) <= d
		})
	})
}

// IsPerRequest reports whether the context may be that of one HTTP request, reconcile or admission.
func (a Ancestry) IsPerRequest() bool {
	return slices.ContainsFunc(a.Nodes, func(n *mir.Node) bool {
		return model.GivesRequestContext(Maker(a.g, n).Name) || n.Op == mir.Param && n.Func().Method && model.ServesOneRequest(n.Func().Name.Name())
	})
}

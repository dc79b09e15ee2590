package ctxflow

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// BaseContextMayEnd reports whether the manager that a call starts may have an Options.BaseContext
// that can end, which then stops its controllers and caches.
func BaseContextMayEnd(g *callgraph.Graph, start mir.Target) bool {
	var stores []*mir.Node
	for _, origin := range g.Origins(start.Args[0], nil) {
		if maker := Maker(g, origin.Node); maker.Does(model.NewManager) && len(maker.Args) > 1 {
			stores = append(stores, g.FieldStores(maker.Args[1], model.BaseContext)...)
		} else {
			stores = append(stores, valueflow.Stores(g.Named(model.BaseContext)...)...)
		}
	}
	return slices.ContainsFunc(stores, func(store *mir.Node) bool {
		return slices.ContainsFunc(g.Origins(store.Args[1], nil), func(supply valueflow.Origin) bool { return !suppliesEndless(g, supply.Node) })
	})
}

func suppliesEndless(g *callgraph.Graph, supply *mir.Node) bool {
	fn := g.Func(supply.Name)
	if supply.Op != mir.Closure || fn == nil {
		return supply.Op == mir.Nil || supply.Does(model.RootContext)
	}
	for n := range fn.Nodes() {
		if n.Op == mir.Return && !IsEndless(g, n.Args[0]) {
			return false
		}
	}
	return true
}

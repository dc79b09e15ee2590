package lifetime

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
)

// BaseContextMayEnd reports whether the manager that a call starts may have an Options.BaseContext
// that can end, which then stops its controllers and caches.
func BaseContextMayEnd(g *flow.Graph, start flow.Target) bool {
	var stores []*flow.Node
	for _, origin := range g.Origins(start.Args[0], nil) {
		if maker := Maker(g, origin.Node); maker.Role == kube.NewManager && len(maker.Args) > 1 {
			stores = append(stores, g.FieldStores(maker.Args[1], kube.BaseContext)...)
		} else {
			stores = append(stores, flow.Stores(g.Named(kube.BaseContext)...)...)
		}
	}
	return slices.ContainsFunc(stores, func(store *flow.Node) bool {
		return slices.ContainsFunc(g.Origins(store.Args[1], nil), func(supply flow.Origin) bool { return !suppliesEndless(g, supply.Node) })
	})
}

func suppliesEndless(g *flow.Graph, supply *flow.Node) bool {
	fn := g.Func(supply.Name)
	if supply.Op != flow.Closure || fn == nil {
		return supply.Op == flow.Nil || supply.Role == kube.RootContext
	}
	for n := range fn.Nodes() {
		if n.Op == flow.Return && !IsEndless(g, n.Args[0]) {
			return false
		}
	}
	return true
}

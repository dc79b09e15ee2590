package valueflow

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// Slots returns the nodes in view that are the same variable or field as an address. A field of
// any struct of a type counts as that field of all of them. open means that unseen code may use it too.
func (g *Graph) Slots(address *mir.Node) (same []*mir.Node, open bool) {
	switch address.Op {
	case mir.Alloc:
		same = []*mir.Node{address}
	case mir.Global, mir.FieldAddr:
		same, open = g.Named(address.Name), !g.Owns(address.Name) || g.Exposed(address.Name)
	default:
		return nil, true
	}
	for _, slot := range same {
		for _, user := range slot.Users {
			open = open || user.Op != mir.Load && user.Op != mir.FieldAddr && (user.Op != mir.Store || user.Args[1] == slot)
		}
	}
	return same, open
}

// Stores returns the stores to any of the addresses.
func Stores(addresses ...*mir.Node) []*mir.Node {
	var stores []*mir.Node
	for _, address := range addresses {
		for _, user := range address.Users {
			if user.Op == mir.Store && user.Args[0] == address {
				stores = append(stores, user)
			}
		}
	}
	return stores
}

// FieldStores returns the stores to a field of one of a library's structs that may be the given
// object: those whose struct shares an origin with it.
func (g *Graph) FieldStores(object *mir.Node, field model.Symbol) []*mir.Node {
	origins := map[*mir.Node]bool{}
	for _, origin := range g.Origins(object, nil) {
		origins[origin.Node] = true
	}
	return slices.DeleteFunc(Stores(g.Named(field)...), func(store *mir.Node) bool {
		return !slices.ContainsFunc(g.Origins(store.Args[0].Args[0], nil), func(o Origin) bool { return origins[o.Node] })
	})
}

package flow

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
)

// Slots returns the nodes in view that are the same variable or field as an address. A field of
// any struct of a type counts as that field of all of them. open means that unseen code may use it too.
func (g *Graph) Slots(address *Node) (same []*Node, open bool) {
	switch address.Op {
	case Alloc:
		same = []*Node{address}
	case Global, FieldAddr:
		same, open = g.Named(address.Name), !g.Owns(address.Name) || g.exposed(address.Name)
	default:
		return nil, true
	}
	for _, slot := range same {
		for _, user := range slot.Users {
			open = open || user.Op != Load && user.Op != FieldAddr && (user.Op != Store || user.Args[1] == slot)
		}
	}
	return same, open
}

// Stores returns the stores to any of the addresses.
func Stores(addresses ...*Node) []*Node {
	var stores []*Node
	for _, address := range addresses {
		for _, user := range address.Users {
			if user.Op == Store && user.Args[0] == address {
				stores = append(stores, user)
			}
		}
	}
	return stores
}

// FieldStores returns the stores to a field of one of a library's structs that may be the given
// object: those whose struct shares an origin with it.
func (g *Graph) FieldStores(object *Node, field kube.Symbol) []*Node {
	origins := map[*Node]bool{}
	for _, origin := range g.Origins(object, nil) {
		origins[origin.Node] = true
	}
	return slices.DeleteFunc(Stores(g.Named(field)...), func(store *Node) bool {
		return !slices.ContainsFunc(g.Origins(store.Args[0].Args[0], nil), func(o Origin) bool { return origins[o.Node] })
	})
}

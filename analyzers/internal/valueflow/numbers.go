package valueflow

import (
	"math"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
)

// Least returns the least number that a value may be, if all that it may be are constants or
// products of them. An exported variable counts as what it is set to in view.
func (g *Graph) Least(n *mir.Node) (least float64, known bool) {
	return g.least(n, map[*mir.Node]bool{})
}

func (g *Graph) least(n *mir.Node, underWay map[*mir.Node]bool) (least float64, known bool) {
	if n == nil || underWay[n] {
		return 0, false
	}
	underWay[n] = true
	defer delete(underWay, n)
	least = math.Inf(1)
	for _, origin := range g.Origins(n, nil) {
		switch o := origin.Node; {
		case o.Op == mir.Const:
			least = min(least, float64(o.Int))
		case o.Op == mir.Float:
			least = min(least, math.Float64frombits(uint64(o.Int)))
		case o.Op == mir.Product:
			x, knownX := g.least(o.Args[0], underWay)
			y, knownY := g.least(o.Args[1], underWay)
			if least = min(least, x*y); !knownX || !knownY {
				return 0, false
			}
		case o.Op != mir.Load || !g.isOnlyAssigned(o.Args[0]):
			return 0, false
		}
	}
	return least, !math.IsInf(least, 1)
}

// isOnlyAssigned reports whether an address is a package variable of the user's that nothing in view takes elsewhere.
func (g *Graph) isOnlyAssigned(address *mir.Node) bool {
	if address.Op != mir.Global || !g.Owns(address.Name) {
		return false
	}
	names := g.Named(address.Name)
	return len(Stores(names...)) == len(Writes(names...))
}

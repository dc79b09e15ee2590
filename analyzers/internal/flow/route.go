package flow

import "slices"

// A Route is the way that one value takes, as Uses follows it.
type Route struct {
	Uses   []Use
	g      *Graph
	start  *Node
	values map[*Node]bool
	// Entries holds the calls that take the value into each function.
	Entries map[*Func][]*Node
}

// Route is Uses, and remembers the way. The starts are nodes that stand for one value.
func (g *Graph) Route(step UseStep, starts ...*Node) *Route {
	r := &Route{g: g, start: starts[0], values: map[*Node]bool{}, Entries: map[*Func][]*Node{}}
	note := func(use Use) ([]*Node, bool) {
		r.values[use.Value] = true
		next, decided := step(use)
		if !decided && use.Node.IsCall() {
			for _, target := range g.Targets(use.Node) {
				if target.Func != nil {
					r.Entries[target.Func] = append(r.Entries[target.Func], use.Node)
				}
			}
		}
		return next, decided
	}
	for _, start := range starts {
		r.Uses = append(r.Uses, g.Uses(start, note)...)
	}
	return r
}

// Carries reports whether a node that is used somewhere holds the value.
func (r *Route) Carries(n *Node) bool { return r.values[n] }

// An Order tells when one node runs in relation to another. Where that is not known, it may run
// both before and after.
type Order struct {
	Before, After bool
	// At is the first node, or the call that leads to it, in the function that decides the order.
	At *Node
}

// Order compares two nodes on the route, in the nearest functions that lead to both.
func (r *Route) Order(a, b *Node) Order {
	if a.Func() == b.Func() {
		return Order{}.with(r, anchorAt(a), anchorAt(b))
	}
	above := map[*Func][]anchor{}
	r.ascend(a, func(x anchor) bool {
		above[x.node.Func()] = append(above[x.node.Func()], x)
		return x.node.Func() != b.Func()
	})
	var order Order
	r.ascend(b, func(y anchor) bool {
		for _, x := range above[y.node.Func()] {
			order = order.with(r, x, y)
		}
		return len(above[y.node.Func()]) == 0
	})
	if order.At == nil {
		return Order{Before: true, After: !a.Func().Init || b.Func().Init}
	}
	return order
}

// with adds the order of two anchors in one function.
func (o Order) with(r *Route, x, y anchor) Order {
	first, second, same := r.leads(x.node, y.node), r.leads(y.node, x.node), x.node == y.node
	return Order{
		Before: o.Before || first || y.later && (second || same),
		After:  o.After || second || x.later && (first || same),
		At:     x.node,
	}
}

// leads is Reaches, but takes a value that a loop makes for a new one in each round.
func (r *Route) leads(from, to *Node) bool {
	if from.ID >= to.ID && r.start.Block.InLoop && r.start.Func() == from.Func() {
		return false
	}
	const near = 16 // blocks; further ones are worth remembering
	if to.Block.Index-from.Block.Index < near {
		return Reaches(from, to)
	}
	return r.g.reachable(from.Block)[to.Block.Index]
}

// reachable tells, by their index, which blocks can run after one.
func (g *Graph) reachable(from *Block) []bool {
	if g.reach[from] == nil {
		reached := make([]bool, len(from.Func.Blocks))
		for pending := []*Block{from}; len(pending) > 0; pending = pending[1:] {
			for _, next := range pending[0].Succs {
				if !reached[next.Index] {
					reached[next.Index] = true
					pending = append(pending, next)
				}
			}
		}
		g.reach[from] = reached
	}
	return g.reach[from]
}

// An anchor is a node that leads to another in a function that it calls or makes.
type anchor struct {
	node  *Node
	later bool // the other runs at some time from here on
}

func anchorAt(n *Node) anchor { return anchor{n, n.Op == Go || n.Op == Defer} }

// ascend visits a node and then what leads to it, outwards for as long as visit asks for more.
func (r *Route) ascend(n *Node, visit func(anchor) bool) {
	seen := map[*Func]bool{}
	pending := []anchor{anchorAt(n)}
	for ; len(pending) > 0; pending = pending[1:] {
		at := pending[0]
		if fn := at.node.Func(); visit(at) && !seen[fn] {
			seen[fn] = true
			for _, outer := range r.leadsInto(fn) {
				pending = append(pending, anchor{outer, at.later || outer.Op != Call})
			}
		}
	}
}

// leadsInto returns the calls that take the value into a function; without one, the function's
// only call, or else the place where a literal is made.
func (r *Route) leadsInto(fn *Func) []*Node {
	if entries := r.Entries[fn]; len(entries) > 0 {
		return entries
	}
	callers := r.g.Callers(fn)
	switch {
	case len(callers.Calls) == 1 && len(callers.Handed) == 0:
		return []*Node{callers.Calls[0].Call}
	case fn.Parent != nil:
		return r.g.Named(fn.Name)
	}
	return nil
}

// Gate returns the node if it is in the graph's own unit, or else the nearest call of that unit
// that leads to it, or nil.
func (r *Route) Gate(n *Node) *Node {
	var gate *Node
	r.ascend(n, func(a anchor) bool {
		if gate == nil && r.g.Here(a.node) {
			gate = a.node
		}
		return gate == nil
	})
	return gate
}

// Imports returns the graph of all that the unit imports from the user's module, without the unit
// itself. What shows there is not this unit's to report.
func (g *Graph) Imports() *Graph {
	nothing := &Unit{Sees: g.Unit.Sees, Body: &body{funcs: []*Func{}}}
	return newGraph(newView(append(slices.Clone(g.Units[:len(g.Units)-1]), nothing)), nil)
}

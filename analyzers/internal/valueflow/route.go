package valueflow

import "github.com/shutdownlint/shutdownlint/analyzers/internal/mir"

// A Route is the way that one value takes, as Uses follows it.
type Route struct {
	Uses   []Use
	g      *Graph
	start  *mir.Node
	values map[*mir.Node]bool
	// Entries holds the calls that take the value into each function.
	Entries map[*mir.Func][]*mir.Node
}

// Route is Uses, and remembers the way. The starts are nodes that stand for one value.
func (g *Graph) Route(step UseStep, starts ...*mir.Node) *Route {
	r := &Route{g: g, start: starts[0], values: map[*mir.Node]bool{}, Entries: map[*mir.Func][]*mir.Node{}}
	note := func(use Use) ([]*mir.Node, bool) {
		r.values[use.Value] = true
		next, decided := step(use)
		if !decided && use.Node.IsCall() && !use.Calls() {
			for _, target := range g.calls.Targets(use.Node) {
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
func (r *Route) Carries(n *mir.Node) bool { return r.values[n] }

// An Order tells when one node runs in relation to another. Where that is not known, it may run
// both before and after.
type Order struct {
	Before, After bool
	// At is the first node, or the call that leads to it, in the function that decides the order.
	At *mir.Node
}

// Order compares two nodes on the route, in the nearest functions that lead to both.
func (r *Route) Order(a, b *mir.Node) Order {
	if a.Func() == b.Func() {
		return Order{}.with(r, anchorAt(a), anchorAt(b))
	}
	above := map[*mir.Func][]anchor{}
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
func (r *Route) leads(from, to *mir.Node) bool {
	if from.ID >= to.ID && r.start.Block.InLoop && r.start.Func() == from.Func() {
		return false
	}
	return mir.Reaches(from, to)
}

// An anchor is a node that leads to another in a function that it calls or makes.
type anchor struct {
	node  *mir.Node
	later bool // the other runs at some time from here on
}

func anchorAt(n *mir.Node) anchor { return anchor{n, n.Op == mir.Go || n.Op == mir.Defer} }

// ascend visits a node and then what leads to it, outwards for as long as visit asks for more.
func (r *Route) ascend(n *mir.Node, visit func(anchor) bool) {
	seen := map[*mir.Func]bool{}
	pending := []anchor{anchorAt(n)}
	for ; len(pending) > 0; pending = pending[1:] {
		at := pending[0]
		if fn := at.node.Func(); visit(at) && !seen[fn] {
			seen[fn] = true
			for _, outer := range r.leadsInto(fn) {
				pending = append(pending, anchor{outer, at.later || outer.Op != mir.Call})
			}
		}
	}
}

// leadsInto returns the calls that take the value into a function; without one, the function's
// only call, or else the place where a literal is made.
func (r *Route) leadsInto(fn *mir.Func) []*mir.Node {
	if entries := r.Entries[fn]; len(entries) > 0 {
		return entries
	}
	callers := r.g.calls.Callers(fn)
	switch {
	case len(callers.Calls) == 1 && len(callers.Handed) == 0:
		return []*mir.Node{callers.Calls[0].Call}
	case fn.Parent != nil:
		return r.g.Named(fn.Name)
	}
	return nil
}

// Gate returns the node if it is in the graph's own unit, or else the nearest call of that unit
// that leads to it, or nil.
func (r *Route) Gate(n *mir.Node) *mir.Node {
	var gate *mir.Node
	r.ascend(n, func(a anchor) bool {
		if gate == nil && r.g.Here(a.node) {
			gate = a.node
		}
		return gate == nil
	})
	return gate
}

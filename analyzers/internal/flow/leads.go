package flow

import (
	"iter"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
)

// Leads returns what may make a function run: its calls, and the uses that hand it to code out of view.
func (g *Graph) Leads(fn *Func) []*Node {
	callers := g.Callers(fn)
	return slices.Concat(
		convert(callers.Calls, func(t Target) *Node { return t.Call }),
		convert(callers.Handed, func(u Use) *Node { return u.Node }),
	)
}

// Outward yields a node and then all that leads to it, the nearest first. A method that only a
// library calls is led to by whatever puts its type in an interface.
func (g *Graph) Outward(n *Node) iter.Seq[*Node] { return g.outward(n, nil) }

// Outward is Graph.Outward, but leaves a function that is given the value only through the calls that give it.
func (r *Route) Outward(n *Node) iter.Seq[*Node] { return r.g.outward(n, r.Entries) }

func (g *Graph) outward(n *Node, entries map[*Func][]*Node) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		seen := map[*Func]bool{}
		pending := []*Node{n}
		for i := 0; i < len(pending) && yield(pending[i]); i++ {
			fn := pending[i].Func()
			if seen[fn] {
				continue
			}
			seen[fn] = true
			leads := entries[fn]
			if len(leads) == 0 {
				leads = g.Leads(fn)
			}
			if len(leads) == 0 && fn.Method {
				leads = g.Named(fn.Name.Owner())
			}
			pending = append(pending, leads...)
		}
	}
}

// Gate returns the node if it is in the graph's own unit, or else the nearest node of that unit
// that leads to it, or nil.
func (g *Graph) Gate(n *Node) *Node {
	for lead := range g.Outward(n) {
		if g.Here(lead) {
			return lead
		}
	}
	return nil
}

// Runs reports whether the graph's own unit is seen to lead to a node, which is more than importing it.
func (g *Graph) Runs(n *Node) bool {
	for lead := range g.Outward(n) {
		if g.Here(lead) || lead.Func().Init {
			return true
		}
	}
	return false
}

// RoleOf returns the role of the library function that a node calls, if it is such a call.
func (g *Graph) RoleOf(n *Node) kube.Role {
	if !n.IsCall() {
		return kube.NoRole
	}
	return g.Target(n).Role
}

package callgraph

import (
	"iter"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// Leads returns what may make a function run: its calls, and the uses that hand it to code out of view.
func (g *Graph) Leads(fn *mir.Func) []*mir.Node {
	callers := g.Callers(fn)
	var leads []*mir.Node
	for _, call := range callers.Calls {
		leads = append(leads, call.Call)
	}
	for _, use := range callers.Handed {
		leads = append(leads, use.Node)
	}
	return leads
}

// Outward yields a node and then all that leads to it, the nearest first. A method that only a
// library calls is led to by whatever puts its type in an interface.
func (g *Graph) Outward(n *mir.Node) iter.Seq[*mir.Node] { return g.outward(n, nil) }

// OutwardAlong is Outward, but leaves a function that is given the value only through the calls that give it.
func (g *Graph) OutwardAlong(r *valueflow.Route, n *mir.Node) iter.Seq[*mir.Node] {
	return g.outward(n, r.Entries)
}

func (g *Graph) outward(n *mir.Node, entries map[*mir.Func][]*mir.Node) iter.Seq[*mir.Node] {
	return func(yield func(*mir.Node) bool) {
		seen := map[*mir.Func]bool{}
		pending := []*mir.Node{n}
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
func (g *Graph) Gate(n *mir.Node) *mir.Node {
	for lead := range g.Outward(n) {
		if g.Here(lead) {
			return lead
		}
	}
	return nil
}

// Runs reports whether the graph's own unit is seen to lead to a node, which is more than importing it.
func (g *Graph) Runs(n *mir.Node) bool {
	for lead := range g.Outward(n) {
		if g.Here(lead) || lead.Func().Init {
			return true
		}
	}
	return false
}

package callgraph

import (
	"iter"
	"slices"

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
func (g *Graph) Outward(n *mir.Node) iter.Seq[*mir.Node] { return g.Ascend(n, nil) }

// OutwardAlong is Outward, but leaves a function that is given the value only through the calls that give it.
func (g *Graph) OutwardAlong(r *valueflow.Route, n *mir.Node) iter.Seq[*mir.Node] {
	return g.ascend(step{n, &passing{r.Entries, nil}}, nil)
}

// A Redirect steers an ascent. It is given each node that is yielded, and returns those from whose
// functions the ascent goes on: the node itself, others, or none.
type Redirect func(lead *mir.Node) []*mir.Node

// Ascend is Outward, steered. redirect may be nil.
func (g *Graph) Ascend(n *mir.Node, redirect Redirect) iter.Seq[*mir.Node] {
	return g.ascend(step{node: n}, redirect)
}

// A passing holds the calls that take a value into each function, and the same for what was followed
// before. By them an ascent leaves a helper through the call that passed it the callback:
//
//	retry(func() error { here })  // leads here
//	retry(other)                  // does not
type passing struct {
	entries map[*mir.Func][]*mir.Node
	inner   *passing
}

type step struct {
	node *mir.Node
	*passing
}

func (g *Graph) ascend(start step, redirect Redirect) iter.Seq[*mir.Node] {
	return func(yield func(*mir.Node) bool) {
		seen, left := map[*mir.Node]bool{start.node: true}, map[*mir.Func]bool{}
		for pending := []step{start}; len(pending) > 0 && yield(pending[0].node); pending = pending[1:] {
			at := pending[0]
			from := []*mir.Node{at.node}
			if redirect != nil {
				from = redirect(at.node)
			}
			for _, n := range from {
				leads, passed := []*mir.Node{n}, at.passing
				if n == at.node {
					leads, passed = g.leadsOut(n.Func(), at.passing, left)
				}
				for _, lead := range leads {
					if !seen[lead] {
						seen[lead], pending = true, append(pending, step{lead, passed})
					}
				}
			}
		}
	}
}

func (g *Graph) leadsOut(fn *mir.Func, passed *passing, left map[*mir.Func]bool) ([]*mir.Node, *passing) {
	for p := passed; p != nil; p = p.inner {
		if calls := p.entries[fn]; len(calls) > 0 {
			return calls, passed
		}
	}
	if left[fn] {
		return nil, nil
	}
	left[fn] = true
	leads := g.Leads(fn)
	if len(leads) == 0 && fn.Method {
		leads = g.Named(fn.Name.Owner())
	}
	if entries := g.Callers(fn).Entries; len(entries) > 0 {
		passed = &passing{entries, passed}
	}
	return leads, passed
}

// Gates returns the nodes of the graph's own unit from which execution goes on to a node without
// coming back to that unit, in the order of the source. That is the node itself if it is there.
func (g *Graph) Gates(n *mir.Node, redirect Redirect) []*mir.Node {
	var gates []*mir.Node
	for lead := range g.Ascend(n, func(lead *mir.Node) []*mir.Node {
		switch {
		case g.Here(lead):
			return nil
		case redirect != nil:
			return redirect(lead)
		}
		return []*mir.Node{lead}
	}) {
		if g.Here(lead) {
			gates = append(gates, lead)
		}
	}
	slices.SortFunc(gates, mir.Compare)
	return gates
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

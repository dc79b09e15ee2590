// Package callgraph answers what a call reaches and who calls a function, across the packages of the
// user's module, and which functions are entry points: reconcilers, workers, Runnables and handlers.
//
// Function values and the user's interfaces are resolved by the flow of values. A call that this
// cannot resolve has an unknown target, and a function that code out of view may call is open.
// It does not see calls by reflection, or the methods that a struct gets from an embedded interface.
package callgraph

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// Analyzer is what a user of Of must require.
var Analyzer = mir.Analyzer

// A Graph answers questions about one unit and what it imports. It is for one goroutine.
type Graph struct {
	*valueflow.Graph
	targets map[*mir.Node][]mir.Target
	callers map[*mir.Func]*valueflow.Callers
	virtual map[string]map[*mir.Func]*valueflow.Callers // see virtualCallers
	entries map[*mir.Func]Role
}

// Of returns a new graph for each of the package's units, the tests last.
func Of(pass *analysis.Pass) []*Graph {
	var graphs []*Graph
	for _, view := range mir.Of(pass) {
		graphs = append(graphs, New(view))
	}
	return graphs
}

// New returns the graph of a view.
func New(view *mir.View) *Graph {
	g := &Graph{
		targets: map[*mir.Node][]mir.Target{}, callers: map[*mir.Func]*valueflow.Callers{},
		virtual: map[string]map[*mir.Func]*valueflow.Callers{}, entries: map[*mir.Func]Role{},
	}
	g.Graph = valueflow.New(view, g)
	return g
}

// Target returns what a call runs if that is one function, and otherwise an unknown target.
func (g *Graph) Target(call *mir.Node) mir.Target {
	if targets := g.Targets(call); len(targets) == 1 {
		return targets[0]
	}
	return mir.Target{Call: call, Args: call.Args}
}

// Targets returns all that a call may run; at least one, which may be unknown.
func (g *Graph) Targets(call *mir.Node) []mir.Target {
	if call.Name != "" && !g.Dispatches(call) {
		return []mir.Target{g.static(call, call, call.Args)}
	}
	if known, ok := g.targets[call]; ok {
		return known
	}
	unknown := []mir.Target{{Call: call, Args: call.Args}}
	g.targets[call] = unknown // for the questions that this one leads back to
	var found []mir.Target
	if call.Name != "" {
		found = g.dispatch(call, call, call.Args)
	} else {
		found = g.throughValue(call)
	}
	if len(found) == 0 {
		found = unknown
	}
	g.targets[call] = found
	return found
}

func (g *Graph) static(call, named *mir.Node, args []*mir.Node) mir.Target {
	if fn := g.Func(named.Name); fn != nil {
		return mir.Target{Call: call, Func: fn, Name: fn.Name, Args: args}
	}
	return mir.Target{Call: call, Name: named.Name, Effects: named.Effects, Args: args}
}

func (g *Graph) throughValue(call *mir.Node) []mir.Target {
	var found []mir.Target
	for _, origin := range g.Origins(call.Args[0], nil) {
		switch fn := origin.Node; {
		case fn.Op == mir.Nil:
		case fn.Op != mir.Closure:
			found = append(found, mir.Target{Call: call, Args: call.Args})
		case g.Dispatches(fn):
			found = append(found, g.dispatch(call, fn, slices.Concat(fn.Args, call.Args[1:]))...)
		default:
			found = append(found, g.static(call, fn, slices.Concat(fn.Args, call.Args[1:])))
		}
	}
	return found
}

// dispatch looks a method up in the values that its receiver may be. Where none of them is in view,
// each implementation that is seen may run, beside one that is not.
func (g *Graph) dispatch(call, method *mir.Node, args []*mir.Node) []mir.Target {
	member := "." + model.Symbol(method.Name.Name())
	decides := func(n *mir.Node) bool { return n.Op == mir.Box || model.Of(n.Type+member).Meets(model.Lifecycle) }
	var found []mir.Target
	boxed := false
	for _, origin := range g.Origins(args[0], func(n *mir.Node) ([]*mir.Node, bool) { return nil, decides(n) }) {
		name := origin.Node.Type + member
		if origin.Node.Op == mir.Box {
			name = origin.Node.Name + member
		}
		target := g.static(call, &mir.Node{Name: name, Effects: model.Of(name)}, args)
		if target.Func == nil && !target.Effects.Meets(model.Lifecycle) {
			target.Name = method.Name
		}
		if origin.Node.Op != mir.Nil && !slices.ContainsFunc(found, func(t mir.Target) bool { return t.Name == target.Name }) {
			found = append(found, target)
		}
		boxed = boxed || origin.Node.Op == mir.Box
	}
	if boxed {
		return found
	}
	implementations := g.Implementations(method.Name)
	if len(implementations) > 0 && len(found) == 0 {
		found = append(found, mir.Target{Call: call, Name: method.Name, Args: args})
	}
	for _, name := range implementations {
		if fn := g.Func(name); fn != nil {
			found = append(found, mir.Target{Call: call, Func: fn, Name: name, Args: args})
		}
	}
	return found
}

// Effects returns those of the library function that a node calls, if it is such a call.
func (g *Graph) Effects(n *mir.Node) model.Effects {
	if !n.IsCall() {
		return model.Effects{}
	}
	return g.Target(n).Effects
}

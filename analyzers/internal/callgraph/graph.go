// Package callgraph answers what a call reaches and who calls a function, across the packages of the
// user's module.
//
// Function values and the user's interfaces are resolved by the flow of values. A call that this
// cannot resolve has an unknown target, and a function that code out of view may call is open.
package callgraph

import (
	"go/token"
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
	g := &Graph{targets: map[*mir.Node][]mir.Target{}, callers: map[*mir.Func]*valueflow.Callers{}}
	g.Graph = valueflow.New(view, g)
	return g
}

// Imports returns the graph of all that the unit imports from the user's module, without the unit
// itself. What shows there is not this unit's to report.
func (g *Graph) Imports() *Graph { return New(g.WithoutUnit()) }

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

func (g *Graph) dispatch(call, method *mir.Node, args []*mir.Node) []mir.Target {
	member := "." + model.Symbol(method.Name.Name())
	decides := func(n *mir.Node) bool { return n.Op == mir.Box || model.Of(n.Type+member).Meets(model.Lifecycle) }
	var found []mir.Target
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
	}
	return found
}

// Calls returns the calls in view of library functions with one of the effects, also those made
// through a method value or one of the user's interfaces.
func (g *Graph) Calls(effects ...model.Effect) []mir.Target {
	if !g.Mentions(effects...) {
		return nil
	}
	wanted := model.SetOf(effects...)
	var found []mir.Target
	for _, u := range g.Units {
		if !u.Effects.Meets(wanted) {
			continue
		}
		for _, f := range u.Funcs() {
			for n := range f.Nodes() {
				if g.MayDo(n).Meets(wanted) {
					found = append(found, g.callsOf(n, func(t mir.Target) bool { return t.Effects.Meets(wanted) }).Calls...)
				}
			}
		}
	}
	return found
}

// Callers returns the calls in view that may run a function.
func (g *Graph) Callers(fn *mir.Func) *valueflow.Callers {
	if known := g.callers[fn]; known != nil {
		return known
	}
	g.callers[fn] = &valueflow.Callers{Open: true} // for the questions that this one leads back to
	all := &valueflow.Callers{Open: fn.Unit == g.Unit && g.Exposed(fn.Name)}
	mentions := g.Named(fn.Name)
	if fn.Method && len(g.Named(fn.Name.Owner())) > 0 {
		all.Open = all.Open || token.IsExported(fn.Name.Name())
		virtual := slices.DeleteFunc(slices.Clone(g.Virtual(fn.Name.Name())), func(n *mir.Node) bool { return !g.Dispatches(n) })
		mentions = slices.Concat(mentions, virtual)
	}
	for _, n := range mentions {
		some := g.callsOf(n, func(t mir.Target) bool { return t.Func == fn })
		all.Calls, all.Handed = append(all.Calls, some.Calls...), append(all.Handed, some.Handed...)
	}
	all.Open = all.Open || len(all.Handed) > 0
	g.callers[fn] = all
	return all
}

// callsOf returns the wanted targets of a call, or of the calls that a function value reaches.
func (g *Graph) callsOf(n *mir.Node, wanted func(mir.Target) bool) valueflow.Callers {
	var result valueflow.Callers
	calls := []*mir.Node{n}
	if !n.IsCall() {
		calls = nil
		for _, use := range g.Uses(n, nil) {
			if use.Calls() {
				calls = append(calls, use.Node)
			} else {
				result.Handed = append(result.Handed, use)
			}
		}
	}
	for _, call := range calls {
		for _, target := range g.Targets(call) {
			if wanted(target) {
				result.Calls = append(result.Calls, target)
			}
		}
	}
	return result
}

// Effects returns those of the library function that a node calls, if it is such a call.
func (g *Graph) Effects(n *mir.Node) model.Effects {
	if !n.IsCall() {
		return model.Effects{}
	}
	return g.Target(n).Effects
}

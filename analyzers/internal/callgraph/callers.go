package callgraph

import (
	"go/token"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// Calls returns the calls in view of library functions with one of the effects, also those made
// through a method value or one of the user's interfaces.
func (g *Graph) Calls(effects ...model.Effect) []mir.Target {
	if !g.Mentions(effects...) {
		return nil
	}
	var found []mir.Target
	for n := range g.Acting(model.SetOf(effects...)) {
		for _, target := range g.callsOf(n).Calls {
			if target.Does(effects...) {
				found = append(found, target)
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
	for _, n := range g.Named(fn.Name) {
		some := g.callsOf(n)
		some.Calls = slices.DeleteFunc(some.Calls, func(t mir.Target) bool { return t.Func != fn })
		merge(all, some)
	}
	if fn.Method {
		all.Open = all.Open || token.IsExported(fn.Name.Name()) && len(g.Named(fn.Name.Owner())) > 0
		if some := g.virtualCallers(fn.Name.Name())[fn]; some != nil {
			merge(all, *some)
		}
	}
	all.Open = all.Open || len(all.Handed) > 0
	g.callers[fn] = all
	return all
}

// virtualCallers resolves the calls of all interface methods with a name at once, as to do so for each
// implementation would take quadratic time.
func (g *Graph) virtualCallers(name string) map[*mir.Func]*valueflow.Callers {
	if known, ok := g.virtual[name]; ok {
		return known
	}
	byCallee := map[*mir.Func]*valueflow.Callers{}
	g.virtual[name] = byCallee
	for _, n := range g.Virtual(name) {
		if !g.Dispatches(n) {
			continue
		}
		some := g.callsOf(n)
		targets := some.Calls
		if !n.IsCall() { // a method value may be handed on, and never be called in view
			targets = slices.Concat(targets, g.dispatch(nil, n, n.Args))
		}
		for _, target := range targets {
			if target.Func == nil || target.Name.Name() != name {
				continue
			}
			if byCallee[target.Func] == nil {
				byCallee[target.Func] = &valueflow.Callers{}
			}
			if target.Call != nil {
				byCallee[target.Func].Calls = append(byCallee[target.Func].Calls, target)
			} else {
				merge(byCallee[target.Func], valueflow.Callers{Handed: some.Handed, Registered: some.Registered, Entries: some.Entries})
			}
		}
	}
	return byCallee
}

func merge(all *valueflow.Callers, some valueflow.Callers) {
	all.Calls, all.Handed = append(all.Calls, some.Calls...), append(all.Handed, some.Handed...)
	all.Registered = append(all.Registered, some.Registered...)
	for fn, calls := range some.Entries {
		if all.Entries == nil {
			all.Entries = map[*mir.Func][]*mir.Node{}
		}
		all.Entries[fn] = append(all.Entries[fn], calls...)
	}
}

// callsOf returns the targets of a call, or of the calls that a function value reaches.
func (g *Graph) callsOf(n *mir.Node) valueflow.Callers {
	if n.IsCall() {
		return valueflow.Callers{Calls: slices.Clone(g.Targets(n))}
	}
	route := g.Route(func(valueflow.Use) ([]*mir.Node, bool) { return nil, false }, n)
	result := valueflow.Callers{Entries: route.Entries}
	for _, use := range route.Uses {
		switch {
		case use.Calls():
			result.Calls = append(result.Calls, g.Targets(use.Node)...)
		case use.Node.Op == mir.Register:
			result.Registered = append(result.Registered, use.Node)
		default:
			result.Handed = append(result.Handed, use)
		}
	}
	return result
}

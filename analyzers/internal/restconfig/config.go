// Package restconfig tells where a rest.Config comes from, what its Timeout is when a client is
// built from it, and what that client goes on to do.
package restconfig

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// An Analysis answers for one graph, and remembers.
type Analysis struct {
	g       *callgraph.Graph
	configs map[*mir.Node]*config
	sources map[*config]source
	makers  map[result]bool
	managed map[*config]bool
	usages  map[*mir.Node]*Usage // of the clients that are not built in a helper
}

// New starts the analysis of a graph.
func New(g *callgraph.Graph) *Analysis {
	return &Analysis{
		g: g, configs: map[*mir.Node]*config{}, sources: map[*config]source{},
		makers: map[result]bool{}, managed: map[*config]bool{}, usages: map[*mir.Node]*Usage{},
	}
}

// BuildsClients reports whether anything in view builds a client, manager or cache.
func BuildsClients(g *callgraph.Graph) bool {
	return g.Mentions(model.NewClient, model.NewManager, model.NewCache)
}

// A config is one rest.Config in memory, under all its names. A copy is another config, and so is
// each result of a function that makes a new one whenever it is called.
type config struct {
	node     *mir.Node
	route    *valueflow.Route
	writes   []*mir.Node  // to its Timeout
	timeouts []*mir.Node  // the writes that may make it other than zero
	wholes   []*mir.Node  // stores that overwrite all of it
	builds   []mir.Target // the constructors that read its Timeout
	readers  []*mir.Node  // the other library calls that it is given to
	escapes  []*mir.Node  // where it goes out of view
	heirs    []heir
}

// An heir is a config that starts with the Timeout that another has at some node.
type heir struct{ at, node *mir.Node }

func (a *Analysis) config(n *mir.Node) *config {
	names := []*mir.Node{n}
	if n.Op == mir.Global || n.Op == mir.FieldAddr {
		names = a.g.Named(n.Name)
	}
	c := a.configs[names[0]]
	if c == nil {
		c = &config{node: names[0]}
		a.configs[c.node] = c
		c.route = a.g.Route(func(use valueflow.Use) ([]*mir.Node, bool) { return a.step(c, use) }, names...)
		for _, use := range c.route.Uses {
			if use.Unseen {
				c.escapes = append(c.escapes, use.Node)
			}
		}
		c.timeouts = slices.DeleteFunc(slices.Clone(c.writes), a.setsZero)
	}
	return c
}

func (a *Analysis) setsZero(write *mir.Node) bool {
	values := a.g.Constants(write)
	return len(values) > 0 && slices.Min(values) == 0 && slices.Max(values) == 0
}

// step notes what one use does to a config.
func (a *Analysis) step(c *config, use valueflow.Use) (next []*mir.Node, decided bool) {
	switch n := use.Node; {
	case n.Name == model.ConfigTimeout:
		c.writes = append(c.writes, valueflow.Writes(n)...)
	case n.Op == mir.Load && n.Kind == mir.Struct:
		c.heirs = append(c.heirs, heir{n, n})
	case n.Op == mir.Store && n.Args[0] == use.Value:
		c.wholes = append(c.wholes, n)
	case n.Op == mir.Store && use.Value.Kind == mir.Struct && isPlace(n.Args[0]):
		c.heirs = append(c.heirs, heir{n, n.Args[0]})
	case n.Op == mir.Store && (use.Value.Kind == mir.Struct || n.Args[0].Op == mir.FieldAddr && !a.g.Owns(n.Args[0].Name)):
		c.escapes = append(c.escapes, n)
	case n.Op == mir.Return && n.Func() == c.node.Func():
		return nil, a.bequeath(c, use)
	case n.IsCall() && a.g.Target(n).Func == nil && len(a.g.Targets(n)) == 1:
		return a.handOver(c, a.g.Target(n)), true
	default:
		return nil, false
	}
	return nil, true
}

func isPlace(n *mir.Node) bool {
	return n.Op == mir.Alloc || n.Op == mir.Global || n.Op == mir.FieldAddr
}

// bequeath makes heirs of the results of a function that returns a new config, if it is one.
func (a *Analysis) bequeath(c *config, returned valueflow.Use) bool {
	made := result{returned.Node.Func(), slices.Index(returned.Node.Args, returned.Value)}
	if !a.isNew(made) {
		return false
	}
	callers := a.g.Callers(made.fn)
	if callers.Open {
		c.escapes = append(c.escapes, returned.Node)
	}
	for _, caller := range callers.Calls {
		if value := caller.Call.Result(made.index); value != nil {
			c.heirs = append(c.heirs, heir{returned.Node, value})
		}
	}
	return true
}

// handOver notes a library call that is given the config, and returns the names that it gives it.
func (a *Analysis) handOver(c *config, call mir.Target) []*mir.Node {
	result := call.Call.Result(0)
	switch does := model.Of(call.Name).OnConfig(); {
	case does == model.ReturnsConfig:
		return []*mir.Node{result}
	case does == model.CopiesConfig:
		if result != nil {
			c.heirs = append(c.heirs, heir{call.Call, result})
		}
	case call.Does(model.NewManager):
		c.builds = append(c.builds, call)
		return a.configsOfManager(result)
	case call.Does(model.NewClient), call.Does(model.NewCache):
		if !takesHTTPClient(call) {
			c.builds = append(c.builds, call)
		}
	case !model.OnlyReads(call.Name):
		c.escapes = append(c.escapes, call.Call)
	case call.Name.Owner() != model.RestConfig && !model.Of(call.Name).Has(model.Logs):
		c.readers = append(c.readers, call.Call)
	}
	return nil
}

func takesHTTPClient(call mir.Target) bool { return argument(call, model.HTTPClient) != nil }

// argument returns a call's first argument of a type, or nil.
func argument(call mir.Target, of model.Symbol) *mir.Node {
	for _, arg := range call.Args {
		if arg != nil && arg.Type == of && arg.Op != mir.Nil {
			return arg
		}
	}
	return nil
}

// configsOfManager returns the results of a manager's GetConfig.
func (a *Analysis) configsOfManager(manager *mir.Node) []*mir.Node {
	var results []*mir.Node
	for _, use := range a.g.Uses(manager, nil) {
		if use.Node.IsCall() && model.Of(use.Node.Name).OnConfig() == model.ManagersConfig {
			results = append(results, use.Node.Result(0))
		}
	}
	return results
}

// family returns a config and all its heirs.
func (a *Analysis) family(configs ...*config) []*config {
	all := slices.Clone(configs)
	seen := map[*config]bool{}
	for i := 0; i < len(all); i++ {
		for _, h := range all[i].heirs {
			if c := a.config(h.node); !seen[c] {
				seen[c] = true
				all = append(all, c)
			}
		}
	}
	return all
}

func (c *config) mayPrecede(nodes []*mir.Node, at *mir.Node) bool {
	return slices.ContainsFunc(nodes, func(n *mir.Node) bool { return c.route.Order(n, at).Before })
}

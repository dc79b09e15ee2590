package restconfig

import (
	"cmp"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// A Source is a set of the ways in which a config with no Timeout is made. It is empty for any other.
type Source uint8

// The sources.
const (
	Literal Source = 1 << iota // written out field by field
	Parsed                     // from kubeconfig bytes
	Loaded                     // from the process's surroundings
)

type source struct {
	kinds Source
	root  *mir.Node // one of the places where it is made
	gate  *mir.Node // where this unit hands it to an imported one, if it does
}

// and merges the alternatives for one value. One that may have a Timeout spoils it.
func (s source) and(other source) source {
	if s.kinds == 0 || other.kinds == 0 {
		return source{}
	}
	return source{s.kinds | other.kinds, s.root, cmp.Or(s.gate, other.gate)}
}

func merge(alternatives []source) source {
	if len(alternatives) == 0 {
		return source{}
	}
	all := alternatives[0]
	for _, s := range alternatives {
		all = all.and(s)
	}
	return all
}

// A result is one of a function's results.
type result struct {
	fn    *mir.Func
	index int
}

func (r result) returns() []*mir.Node {
	var returns []*mir.Node
	for n := range r.fn.Nodes() {
		if n.Op == mir.Return {
			returns = append(returns, n)
		}
	}
	return returns
}

// toBirth is the step that follows a value back to the node that stands for its config.
func (a *Analysis) toBirth(n *mir.Node) ([]*mir.Node, bool) {
	maker := ctxflow.Maker(a.g, n)
	switch {
	case maker.Func != nil:
		return nil, a.isNew(result{maker.Func, int(n.Int)})
	case model.Of(maker.Name).OnConfig() == model.ReturnsConfig:
		return maker.Args[:1], true
	case model.Of(maker.Name).OnConfig() == model.ManagersConfig:
		return a.builtFrom(maker.Args[0]), true
	}
	return nil, n.Op == mir.Load && n.Kind == mir.Struct && n.Args[0].Type == model.RestConfig
}

// builtFrom returns the configs that a manager may be built from, or nil if one is not seen.
func (a *Analysis) builtFrom(manager *mir.Node) []*mir.Node {
	var configs []*mir.Node
	for _, origin := range a.g.Origins(manager, nil) {
		if maker := ctxflow.Maker(a.g, origin.Node); maker.Does(model.NewManager) {
			configs = append(configs, maker.Args[0])
		} else if origin.Node.Op != mir.Nil {
			return nil
		}
	}
	return configs
}

// isNew reports whether each call of a function gives a config that no other call gives.
func (a *Analysis) isNew(r result) bool {
	if known, ok := a.makers[r]; ok {
		return known
	}
	a.makers[r] = false // for a function that calls itself
	fresh := true
	step := func(n *mir.Node) ([]*mir.Node, bool) {
		next, decided := a.toBirth(n)
		kept := !decided && n.Op == mir.Load && (n.Args[0].Op != mir.Alloc || n.Args[0].Func() != r.fn)
		fresh = fresh && !kept
		return next, decided || kept
	}
	for _, ret := range r.returns() {
		for _, origin := range a.g.LocalOrigins(ret.Args[r.index], step) {
			n := origin.Node
			fresh = fresh && n.Func() == r.fn && (n.Op == mir.Nil || n.Op == mir.Alloc || n.Op == mir.Result || n.Op == mir.Load)
		}
	}
	a.makers[r] = fresh
	return fresh
}

// untimed returns the source of a value if its Timeout is provably zero at a node.
func (a *Analysis) untimed(value, at *mir.Node) source {
	return merge(a.sourcesAt(a.g.Origins(value, a.toBirth), value, at))
}

func (a *Analysis) sourcesAt(origins []valueflow.Origin, value, at *mir.Node) []source {
	var sources []source
	for _, origin := range origins {
		if origin.Node.Op == mir.Nil {
			continue
		}
		c := a.config(origin.Node)
		s := a.source(c)
		if s.kinds == 0 || !c.route.Carries(value) || c.mayPrecede(c.timeouts, at) || c.mayPrecede(c.escapes, at) {
			return []source{{}}
		}
		s.gate = cmp.Or(origin.Gate, s.gate)
		sources = append(sources, s)
	}
	return sources
}

// source tells how a config is made, if that leaves its Timeout zero.
func (a *Analysis) source(c *config) source {
	if known, ok := a.sources[c]; ok {
		return known
	}
	a.sources[c] = source{} // for a config that is copied from itself
	var all []source
	for _, store := range c.wholes {
		all = append(all, a.untimed(store.Args[1], store))
	}
	switch n := c.node; {
	case n.Op == mir.Result:
		all = append(all, a.returned(n)...)
	case n.Op == mir.Load && n.Kind == mir.Struct:
		all = append(all, a.untimed(n.Args[0], n))
	case n.Op == mir.Alloc && len(all) == 0:
		all = append(all, source{kinds: Literal, root: n})
	case !isPlace(n), n.Op != mir.Alloc && !a.g.IsPrivate(n.Name):
		all = nil
	}
	a.sources[c] = merge(all)
	return a.sources[c]
}

func (a *Analysis) returned(n *mir.Node) []source {
	maker := ctxflow.Maker(a.g, n)
	if maker.Func != nil {
		var all []source
		for _, ret := range (result{maker.Func, int(n.Int)}).returns() {
			value := ret.Args[n.Int]
			all = append(all, a.sourcesAt(a.g.Origins(value, a.toBirth), value, ret)...)
		}
		return all
	}
	s := source{root: n}
	switch model.Of(maker.Name).OnConfig() {
	case model.LoadsConfig:
		s.kinds = Loaded
	case model.ParsesConfig:
		s.kinds = Parsed
	case model.AsksLoader:
		s.kinds = a.loaderSource(maker.Args[0])
	case model.AsksGetter:
		s.kinds = a.getterSource(maker.Arg(mir.Function))
	case model.CopiesConfig:
		s = a.untimed(maker.Args[0], maker.Call)
	}
	return []source{s}
}

// loaderSource tells what a clientcmd loader reads, unless its overrides may hold a timeout.
func (a *Analysis) loaderSource(loader *mir.Node) Source {
	var kinds Source
	for _, origin := range a.g.Origins(loader, nil) {
		switch maker := ctxflow.Maker(a.g, origin.Node); {
		case origin.Node.Op == mir.Nil:
		case model.Of(maker.Name).OnConfig() == model.ParsesConfig:
			kinds |= Parsed
		case model.Of(maker.Name).OnConfig() != model.MakesLoader, a.g.Settings(argument(maker, model.ConfigOverrides)).MaySet("Timeout"):
			return 0
		default:
			kinds |= a.kubeconfigSource(argument(maker, model.Kubeconfig))
		}
	}
	return kinds
}

func (a *Analysis) getterSource(getter *mir.Node) Source {
	kinds := Loaded
	for _, origin := range a.g.Origins(getter, nil) {
		if fn := a.g.Func(origin.Node.Name); fn != nil {
			for _, ret := range (result{fn, 0}).returns() {
				kinds |= a.kubeconfigSource(ret.Args[0])
			}
		}
	}
	return kinds
}

func (a *Analysis) kubeconfigSource(kubeconfig *mir.Node) Source {
	if slices.ContainsFunc(a.g.Origins(kubeconfig, nil), func(o valueflow.Origin) bool {
		return model.Of(ctxflow.Maker(a.g, o.Node).Name).OnConfig() == model.ParsesConfig
	}) {
		return Parsed
	}
	return Loaded
}

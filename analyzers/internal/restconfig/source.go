package restconfig

import (
	"cmp"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/lifetime"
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
	root  *flow.Node // one of the places where it is made
	gate  *flow.Node // where this unit hands it to an imported one, if it does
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
	fn    *flow.Func
	index int
}

func (r result) returns() []*flow.Node {
	var returns []*flow.Node
	for n := range r.fn.Nodes() {
		if n.Op == flow.Return {
			returns = append(returns, n)
		}
	}
	return returns
}

// toBirth is the step that follows a value back to the node that stands for its config.
func (a *Analysis) toBirth(n *flow.Node) ([]*flow.Node, bool) {
	maker := lifetime.Maker(a.g, n)
	switch {
	case maker.Func != nil:
		return nil, a.isNew(result{maker.Func, int(n.Int)})
	case kube.ConfigCallOf(maker.Name) == kube.ReturnsConfig:
		return maker.Args[:1], true
	case kube.ConfigCallOf(maker.Name) == kube.ManagersConfig:
		return a.builtFrom(maker.Args[0]), true
	}
	return nil, n.Op == flow.Load && n.Kind == flow.Struct && n.Args[0].Type == kube.RestConfig
}

// builtFrom returns the configs that a manager may be built from, or nil if one is not seen.
func (a *Analysis) builtFrom(manager *flow.Node) []*flow.Node {
	var configs []*flow.Node
	for _, origin := range a.g.Origins(manager, nil) {
		if maker := lifetime.Maker(a.g, origin.Node); maker.Role == kube.NewManager {
			configs = append(configs, maker.Args[0])
		} else if origin.Node.Op != flow.Nil {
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
	step := func(n *flow.Node) ([]*flow.Node, bool) {
		next, decided := a.toBirth(n)
		kept := !decided && n.Op == flow.Load && (n.Args[0].Op != flow.Alloc || n.Args[0].Func() != r.fn)
		fresh = fresh && !kept
		return next, decided || kept
	}
	for _, ret := range r.returns() {
		for _, origin := range a.g.LocalOrigins(ret.Args[r.index], step) {
			n := origin.Node
			fresh = fresh && n.Func() == r.fn && (n.Op == flow.Nil || n.Op == flow.Alloc || n.Op == flow.Result || n.Op == flow.Load)
		}
	}
	a.makers[r] = fresh
	return fresh
}

// untimed returns the source of a value if its Timeout is provably zero at a node.
func (a *Analysis) untimed(value, at *flow.Node) source {
	return merge(a.sourcesAt(a.g.Origins(value, a.toBirth), value, at))
}

func (a *Analysis) sourcesAt(origins []flow.Origin, value, at *flow.Node) []source {
	var sources []source
	for _, origin := range origins {
		if origin.Node.Op == flow.Nil {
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
	case n.Op == flow.Result:
		all = append(all, a.returned(n)...)
	case n.Op == flow.Load && n.Kind == flow.Struct:
		all = append(all, a.untimed(n.Args[0], n))
	case n.Op == flow.Alloc && len(all) == 0:
		all = append(all, source{kinds: Literal, root: n})
	case !isPlace(n), n.Op != flow.Alloc && !a.g.IsPrivate(n.Name):
		all = nil
	}
	a.sources[c] = merge(all)
	return a.sources[c]
}

func (a *Analysis) returned(n *flow.Node) []source {
	maker := lifetime.Maker(a.g, n)
	if maker.Func != nil {
		var all []source
		for _, ret := range (result{maker.Func, int(n.Int)}).returns() {
			value := ret.Args[n.Int]
			all = append(all, a.sourcesAt(a.g.Origins(value, a.toBirth), value, ret)...)
		}
		return all
	}
	s := source{root: n}
	switch kube.ConfigCallOf(maker.Name) {
	case kube.LoadsConfig:
		s.kinds = Loaded
	case kube.ParsesConfig:
		s.kinds = Parsed
	case kube.AsksLoader:
		s.kinds = a.loaderSource(maker.Args[0])
	case kube.AsksGetter:
		s.kinds = a.getterSource(maker.Arg(flow.Function))
	case kube.CopiesConfig:
		s = a.untimed(maker.Args[0], maker.Call)
	}
	return []source{s}
}

// loaderSource tells what a clientcmd loader reads, unless its overrides may hold a timeout.
func (a *Analysis) loaderSource(loader *flow.Node) Source {
	var kinds Source
	for _, origin := range a.g.Origins(loader, nil) {
		switch maker := lifetime.Maker(a.g, origin.Node); {
		case origin.Node.Op == flow.Nil:
		case kube.ConfigCallOf(maker.Name) == kube.ParsesConfig:
			kinds |= Parsed
		case kube.ConfigCallOf(maker.Name) != kube.MakesLoader, a.g.Settings(argument(maker, kube.ConfigOverrides)).MaySet("Timeout"):
			return 0
		default:
			kinds |= a.kubeconfigSource(argument(maker, kube.Kubeconfig))
		}
	}
	return kinds
}

func (a *Analysis) getterSource(getter *flow.Node) Source {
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

func (a *Analysis) kubeconfigSource(kubeconfig *flow.Node) Source {
	if slices.ContainsFunc(a.g.Origins(kubeconfig, nil), func(o flow.Origin) bool {
		return kube.ConfigCallOf(lifetime.Maker(a.g, o.Node).Name) == kube.ParsesConfig
	}) {
		return Parsed
	}
	return Loaded
}

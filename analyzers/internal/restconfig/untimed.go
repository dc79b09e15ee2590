package restconfig

import (
	"cmp"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// An Untimed is a client or manager whose config provably has no Timeout when it is built. A
// constructor that is given a parameter has one for each caller that passes such a config.
type Untimed struct {
	Build mir.Target
	// Supply is the call that is given the config: the constructor, or that caller.
	Supply *mir.Node
	Source Source
	Root   *mir.Node // where the config is made

	a       *Analysis
	configs []*config
	gate    *mir.Node
}

// Untimed returns the clients and managers in view that have no timeout, outside test code.
func (a *Analysis) Untimed() []Untimed {
	var found []Untimed
	for _, build := range a.g.Calls(model.NewClient, model.NewManager) {
		if !build.Call.Unit().IsTestCode() && a.dependsOnTimeout(build) {
			found = append(found, a.supplies(build)...)
		}
	}
	return found
}

// dependsOnTimeout reports whether the config's Timeout is all that bounds a constructor's requests.
func (a *Analysis) dependsOnTimeout(build mir.Target) bool {
	switch {
	case build.Does(model.NewManager):
		options := a.g.Settings(build.Args[1:]...)
		return len(options.Writes("HTTPClient"))+len(options.Nested("Client").Writes("HTTPClient"))+
			len(options.Nested("Controller").Writes("ReconciliationTimeout")) == 0
	case build.Name.Owner() == model.Client:
		return !a.g.Settings(build.Args[1:]...).MaySet("HTTPClient")
	}
	return build.Name != model.HTTPClientFor && !model.HasOwnTimeout(build.Name) && !takesHTTPClient(build)
}

// A supply is a call on a config's way to a constructor, with the configs that may take its place further in.
type supply struct {
	call, arg *mir.Node
	origins   []valueflow.Origin
}

func (a *Analysis) supplies(build mir.Target) []Untimed {
	var found []Untimed
	value := argument(build, model.RestConfig)
	seen := map[*mir.Node]bool{}
	pending := []supply{{call: build.Call, arg: value}}
	for ; len(pending) > 0; pending = pending[1:] {
		at := pending[0]
		if at.arg == nil || seen[at.call] {
			continue
		}
		seen[at.call] = true
		origins := slices.Concat(at.origins, a.g.LocalOrigins(at.arg, a.toBirth))
		param := slices.IndexFunc(origins, func(o valueflow.Origin) bool {
			return o.Node.Op == mir.Param && o.Node.Func().Encloses(at.call.Func())
		})
		if param < 0 {
			if s := merge(a.sourcesAt(origins, value, build.Call)); s.kinds != 0 {
				found = append(found, Untimed{build, at.call, s.kinds, s.root, a, a.configsOf(origins), s.gate})
			}
			continue
		}
		passed := origins[param].Node
		origins = slices.Delete(origins, param, param+1)
		for _, caller := range a.g.Callers(passed.Func()).Calls {
			pending = append(pending, supply{caller.Call, caller.Passes(passed), origins})
		}
	}
	return found
}

func (a *Analysis) configsOf(origins []valueflow.Origin) []*config {
	var configs []*config
	for _, origin := range origins {
		if origin.Node.Op != mir.Nil {
			configs = append(configs, a.config(origin.Node))
		}
	}
	return configs
}

func (u Untimed) usage() *Usage { return u.a.usageOf(u.Build, u.configs[0].route.Entries) }

// IsManager reports whether a manager is built.
func (u Untimed) IsManager() bool { return u.Build.Does(model.NewManager) }

// Streams reports whether the client is seen to stream.
func (u Untimed) Streams() bool { return u.usage().Streams }

// HasDeadlines reports whether deadlines are seen to bound all that the client does. A
// controller-runtime client's first call asks discovery, which takes no context.
func (u Untimed) HasDeadlines() bool {
	if u.Build.Name.Owner() == model.Client {
		return u.a.isDiscarded(u.Build.Call.Result(0))
	}
	return u.a.hasDeadlines(u.usage())
}

// EndlessRequest returns a request of the client that nothing can end, or nil.
func (u Untimed) EndlessRequest() *mir.Node {
	request, _ := u.a.endless(u.usage())
	return request
}

// ServesManager reports whether the config, or a copy of it, reaches a manager or cache.
func (u Untimed) ServesManager() bool {
	return slices.ContainsFunc(u.configs, u.a.servesManager)
}

func (a *Analysis) servesManager(c *config) bool {
	if _, ok := a.managed[c]; !ok {
		a.managed[c] = false // for a config that is copied from itself
		a.managed[c] = slices.ContainsFunc(c.builds, isWatcher) ||
			slices.ContainsFunc(c.heirs, func(h heir) bool { return a.servesManager(a.config(h.node)) })
	}
	return a.managed[c]
}

func isWatcher(build mir.Target) bool { return !build.Does(model.NewClient) }

// IsTimedLate reports whether a Timeout is set, but only once the client is built.
func (u Untimed) IsTimedLate() bool {
	return slices.ContainsFunc(u.configs, func(c *config) bool {
		return slices.ContainsFunc(c.timeouts, func(write *mir.Node) bool {
			return slices.ContainsFunc(u.a.missedBy(c, write), func(t mir.Target) bool { return t.Call == u.Build.Call })
		})
	})
}

// Site returns where the graph's own unit completes the evidence, or nil if it has no part in it.
func (u Untimed) Site() *mir.Node {
	a := u.a
	if gate := u.configs[0].route.Gate(u.Build.Call); a.g.Here(u.Build.Call) || a.g.Here(u.Supply) {
		return gate
	}
	if !a.g.Runs(u.Build.Call) {
		return nil
	}
	if u.gate != nil || u.IsManager() {
		return u.gate
	}
	_, site := a.endless(u.usage())
	return cmp.Or(a.arrival(u.usage(), func(later *Usage) bool {
		request, _ := a.endless(later)
		return request != nil
	}), site)
}

// CanBeTimed reports whether a Timeout at the site is sure to cut no stream and to replace no other.
func (u Untimed) CanBeTimed() bool {
	if u.IsManager() {
		return false
	}
	if !u.a.g.Here(u.Build.Call) {
		return u.a.g.Here(u.Supply) && neverStreams(u.Build, u.usage()) && (u.IsSoleUser() || u.takesTimedCopy())
	}
	return neverStreams(u.Build, u.a.usageOf(u.Build, nil)) && u.a.untimed(argument(u.Build, model.RestConfig), u.Build.Call).kinds != 0
}

// takesTimedCopy reports whether the supplying call uses its config for nothing but clients that never stream.
func (u Untimed) takesTimedCopy() bool {
	call := u.a.g.Target(u.Supply)
	at := slices.Index(call.Args, argument(call, model.RestConfig))
	if call.Func == nil || at < 0 || call.Func.Param(at) == nil || len(u.a.g.Targets(u.Supply)) > 1 {
		return false
	}
	return !slices.ContainsFunc(u.a.family(u.a.config(call.Func.Param(at))), func(c *config) bool {
		return len(c.readers)+len(c.escapes)+len(c.writes)+len(c.wholes) > 0 ||
			slices.ContainsFunc(c.builds, func(build mir.Target) bool { return !neverStreams(build, u.a.usageOf(build, c.route.Entries)) })
	})
}

func neverStreams(build mir.Target, u *Usage) bool {
	return build.Name == model.NewRuntimeClient || model.HasOwnTimeout(build.Name) || !isWatcher(build) && !u.Streams && !u.Escapes
}

// IsSoleUser reports whether the function that supplies the config makes it, for this client alone.
func (u Untimed) IsSoleUser() bool {
	return !slices.ContainsFunc(u.configs, func(c *config) bool {
		return c.node.Func() != u.Supply.Func() || c.node.Op == mir.Global || c.node.Op == mir.FieldAddr ||
			len(c.builds)+len(c.readers)+len(c.escapes)+len(c.heirs) > 1 || len(c.timeouts) > 0
	})
}

// Zeroings returns the stores that set the config's Timeout to zero.
func (u Untimed) Zeroings() []*mir.Node {
	var stores []*mir.Node
	for _, c := range u.configs {
		stores = append(stores, c.writes...)
	}
	return stores
}

// MayBeNil reports whether the call that supplies the config may pass none.
func (u Untimed) MayBeNil() bool {
	origins := u.a.g.LocalOrigins(argument(u.a.g.Target(u.Supply), model.RestConfig), nil)
	return slices.ContainsFunc(origins, func(o valueflow.Origin) bool { return o.Node.Op == mir.Nil && o.Node.Func() == u.Supply.Func() })
}

// IgnoresDeadlines reports whether the client makes requests that take no context, as a
// controller-runtime client's first call does.
func (u Untimed) IgnoresDeadlines() bool {
	request := u.EndlessRequest()
	return u.Build.Name.Owner() == model.Client && u.Source&(Literal|Parsed) != 0 || request != nil && u.a.g.Target(request).Arg(mir.Context) == nil
}

package restconfig

import (
	"go/ast"
	"maps"
	"slices"
	"time"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// LongestWatch is how long an informer keeps a watch open at most.
const LongestWatch = 10 * time.Minute

// A Timeout is a store to the Timeout of a config.
type Timeout struct {
	Store *mir.Node
	// Values are the constants that it may store, and Varies means that it may store something else.
	Values []Value
	Varies bool

	a       *Analysis
	configs []*config
}

// A Value is a constant duration.
type Value struct {
	Duration time.Duration
	// Argument is the constant where it is passed to the function that stores it, and otherwise nil.
	Argument *mir.Node
}

// IsTiny reports whether the value is too short for any request, as a number with no unit is.
func (v Value) IsTiny() bool { return v.Duration > 0 && v.Duration < time.Millisecond }

// Timeouts returns the stores in view, outside test code. It leaves imported units closed where no
// client is built.
func (a *Analysis) Timeouts() []Timeout {
	var fields []*mir.Node
	if BuildsClients(a.g) {
		fields = a.g.Named(model.ConfigTimeout)
	} else {
		for _, fn := range a.g.Unit.Funcs() {
			for n := range fn.Nodes() {
				if n.Name == model.ConfigTimeout {
					fields = append(fields, n)
				}
			}
		}
	}
	var found []Timeout
	for _, store := range valueflow.Stores(fields...) {
		if !store.Unit().IsTestCode() {
			found = append(found, a.timeout(store))
		}
	}
	return found
}

func (a *Analysis) timeout(store *mir.Node) Timeout {
	t := Timeout{Store: store, a: a, configs: a.configsOf(a.g.Origins(store.Args[0].Args[0], a.toBirth))}
	for _, origin := range a.g.Origins(store.Args[1], nil) {
		n := origin.Node
		if n.Op != mir.Const {
			t.Varies = true
			continue
		}
		value := Value{Duration: time.Duration(n.Int)}
		if n.Users[0].IsCall() || origin.Gate != nil {
			value.Argument = n
		}
		t.Values = append(t.Values, value)
	}
	return t
}

// Syntax returns the source of a value if that is in the graph's own unit: the argument, or else
// what the store assigns.
func (t Timeout) Syntax(v Value) ast.Node {
	g := t.a.g
	if g.Here(v.Argument) && g.Syntax(v.Argument) != nil {
		return g.Syntax(v.Argument)
	}
	if !g.Here(t.Store) {
		return nil
	}
	return g.Assigned(t.Store)
}

// A Late is a Timeout that is set when all clients of its config are built.
type Late struct {
	Site   *mir.Node   // the store, or this unit's call that leads to it
	Builds []*mir.Node // the constructors, or the calls that lead to them beside the site
	// CanMove means that none of these clients would have a stream cut, and that there are no others.
	CanMove bool
}

// Late returns the ways in which this unit makes the store come too late.
func (t Timeout) Late() []Late {
	var found []Late
	for _, c := range t.configs {
		builds := t.a.missedBy(c, t.Store)
		if len(builds) == 0 {
			continue
		}
		canMove := len(c.heirs)+len(c.escapes) == 0 && len(t.configs) == 1 && !slices.ContainsFunc(c.builds, func(build mir.Target) bool {
			return !neverStreams(build, t.a.usageOf(build, c.route.Entries))
		})
		late := Late{Site: c.route.Order(t.Store, builds[0].Call).At, CanMove: canMove}
		for _, build := range builds {
			late.Builds = append(late.Builds, c.route.Order(build.Call, t.Store).At)
		}
		found = append(found, late)
	}
	if len(found) == len(t.configs) && t.a.g.Here(t.Store) && len(found) > 0 {
		found[0].Site = t.Store
		return found[:1]
	}
	return slices.DeleteFunc(found, func(late Late) bool { return !t.a.g.Here(late.Site) })
}

// missedBy returns the clients that are built ahead of a write, if it is the first and serves no other.
func (a *Analysis) missedBy(c *config, write *mir.Node) []mir.Target {
	if write.Op != mir.Store || !slices.Contains(c.timeouts, write) || a.mayServe(c, write) {
		return nil
	}
	kept := slices.ContainsFunc(slices.Concat(c.escapes, c.readers), func(n *mir.Node) bool { return c.route.Order(write, n).Before })
	return slices.DeleteFunc(slices.Clone(c.builds), func(build mir.Target) bool {
		order := c.route.Order(write, build.Call)
		// Where others get the config, a stream may have been built first on purpose.
		return !order.After || c.mayPrecede(c.timeouts, build.Call) || model.HasOwnTimeout(build.Name) ||
			kept && (isWatcher(build) || build.Name == model.HTTPClientFor || a.usageOf(build, c.route.Entries).Streams)
	})
}

// mayServe reports whether a client may be built from a config, or from a copy, after a write.
func (a *Analysis) mayServe(c *config, write *mir.Node) bool {
	return slices.ContainsFunc(c.builds, func(build mir.Target) bool { return c.route.Order(write, build.Call).Before }) ||
		slices.ContainsFunc(c.heirs, func(h heir) bool { return c.route.Order(write, h.at).Before })
}

// ReachesStream reports whether a stream is seen to be built on the config.
func (t Timeout) ReachesStream() bool {
	within := entries{}
	return slices.ContainsFunc(t.a.family(t.configs...), func(c *config) bool {
		maps.Copy(within, c.route.Entries)
		return slices.ContainsFunc(c.builds, func(build mir.Target) bool { return isWatcher(build) || t.a.usageOf(build, within).Streams })
	})
}

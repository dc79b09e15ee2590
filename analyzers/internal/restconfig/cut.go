package restconfig

import (
	"cmp"
	"maps"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A Cut is a stream that a Timeout ends.
type Cut struct {
	Timeout
	Value  Value
	Build  mir.Target
	Stream *mir.Node // the manager's or cache's constructor, or a client's Watch
	Site   *mir.Node // the store, or where this unit completes the evidence; it may be nil
}

// Cuts returns a stream, if there is one, that is built while the config or a copy has a value that
// is too short. A value that is an argument counts only for the config of its own call.
func (t Timeout) Cuts(tooShort func(Value) bool) []Cut {
	var found []Cut
	for _, value := range t.Values {
		call := t.passing(value)
		if !tooShort(value) || call == nil && (t.Varies || value != t.Values[0] || slices.ContainsFunc(t.Values, func(v Value) bool { return !tooShort(v) })) {
			continue
		}
		for _, c := range t.configs {
			if cut, ok := t.cut(c, call); ok {
				cut.Timeout, cut.Value = t, value
				found = append(found, cut)
				break
			}
		}
	}
	return found
}

// passing returns the call that passes a value straight to the store, or nil.
func (t Timeout) passing(v Value) *mir.Node {
	if param := t.Store.Args[1]; v.Argument != nil && param.Op == mir.Param && t.a.g.Target(v.Argument.Users[0]).Func == param.Func() {
		return v.Argument.Users[0]
	}
	return nil
}

// cut searches one config, in one call of the store's function or, if that is nil, in any.
func (t Timeout) cut(c *config, call *mir.Node) (Cut, bool) {
	search := cutSearch{t.a, entries{}, entries{}, map[*config]bool{}}
	if fn := t.Store.Func(); call != nil {
		if calls := c.route.Entries[fn]; len(calls) > 0 && !slices.Contains(calls, call) {
			return Cut{}, false
		}
		search.fixed[fn] = []*mir.Node{call}
	}
	cut, ok := search.from(c, t.Store)
	cut.Site = cmp.Or(c.route.Gate(t.Store), cut.Site)
	return cut, ok
}

type cutSearch struct {
	*Analysis
	within entries
	fixed  entries // these hold whatever a config's route says
	seen   map[*config]bool
}

// from searches a config that gets the Timeout at a store or, if that is nil, when it is made.
func (s cutSearch) from(c *config, store *mir.Node) (Cut, bool) {
	s.seen[c] = true
	maps.Copy(s.within, c.route.Entries)
	maps.Copy(s.within, s.fixed)
	for _, build := range c.builds {
		if cut, ok := s.streamOf(build); ok && c.keeps(store, build.Call) {
			cut.Site = cmp.Or(cut.Site, c.route.Gate(build.Call))
			return cut, true
		}
	}
	for _, h := range c.heirs {
		next := s.config(h.node)
		calls := s.within[h.at.Func()]
		elsewhere := h.at.Op == mir.Return && len(calls) > 0 && !slices.Contains(calls, h.node.Args[0])
		if s.seen[next] || elsewhere || !c.keeps(store, h.at) {
			continue
		}
		if cut, ok := s.from(next, nil); ok {
			if s.g.Here(h.node) {
				cut.Site = h.node
			}
			return cut, true
		}
	}
	return Cut{}, false
}

func (s cutSearch) streamOf(build mir.Target) (Cut, bool) {
	if isWatcher(build) {
		options := s.g.Settings(build.Args[1:]...)
		served := options.MaySet("HTTPClient") || options.MaySet("NewCache") || options.Nested("Cache").MaySet("HTTPClient")
		return Cut{Build: build, Stream: build.Call}, !served
	}
	u := s.usageOf(build, s.within)
	if u.Watch == nil || s.isMixed(u) || build.Name.Owner() == model.Client && s.g.Settings(build.Args[1:]...).MaySet("HTTPClient") {
		return Cut{}, false
	}
	cut := Cut{Build: build, Stream: u.Watch}
	if !s.g.Here(build.Call) {
		cut.Site = cmp.Or(s.arrival(u, func(later *Usage) bool { return later.Watch != nil }), u.gate(u.Watch))
	}
	return cut, true
}

// keeps reports whether what a store sets, or without one the first Timeout, is seen to last until a node.
func (c *config) keeps(store, until *mir.Node) bool {
	if store != nil {
		// Where the order is not known, the function that makes a config comes first.
		order := c.route.Order(store, until)
		inMaker := func(n *mir.Node) bool { return n.Func() == c.node.Func() }
		first := order.At != nil && order.At.Func() == until.Func() && order.At.ID < until.ID ||
			order.At == nil && (inMaker(store) || slices.ContainsFunc(c.route.Entries[store.Func()], inMaker))
		if !order.Before || order.After && !first {
			return false
		}
	}
	return !slices.ContainsFunc(slices.Concat(c.writes, c.escapes), func(other *mir.Node) bool {
		return other != store && c.route.Order(other, until).Before && (store == nil || c.route.Order(store, other).Before)
	})
}

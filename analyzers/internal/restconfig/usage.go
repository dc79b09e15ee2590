package restconfig

import (
	"cmp"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// A Usage is what a client is seen to do.
type Usage struct {
	// Watch is a call that keeps a response open for good: a watch, an informer or a followed log.
	Watch *mir.Node
	// Streams means that there is a Watch, or a response that is read piece by piece.
	Streams bool
	// Escapes means that the client goes to code that is not seen, an importer's too.
	Escapes bool

	requests []mir.Target
	lent     bool        // a library makes requests with it
	spared   bool        // a request has a timeout of its own, or is never sent
	visits   bool        // the graph's own unit holds it
	stores   []*mir.Node // of the client, in the user's fields and variables
	arrivals []*mir.Node // results of this unit's calls that bring it from an imported one
	route    *valueflow.Route
}

// entries holds the calls that took a config into each function. A client that is built there
// returns to these calls, and not to those that passed another config.
type entries map[*mir.Func][]*mir.Node

// usageOf tells what becomes of a constructor's client.
func (a *Analysis) usageOf(build mir.Target, within entries) *Usage {
	client := build.Call.Result(0)
	if len(within[build.Call.Func()]) > 0 {
		return a.usage(client, within)
	}
	if a.usages[client] == nil {
		a.usages[client] = a.usage(client, nil)
	}
	return a.usages[client]
}

func (a *Analysis) usage(client *mir.Node, within entries) *Usage {
	u := &Usage{spared: a.isDiscarded(client)}
	u.route = a.g.Route(func(use valueflow.Use) ([]*mir.Node, bool) { return a.observe(u, use, within) }, client)
	u.Escapes = u.Escapes || slices.ContainsFunc(u.route.Uses, func(use valueflow.Use) bool { return use.Unseen })
	return u
}

// observe notes what one use does with a client.
func (a *Analysis) observe(u *Usage, use valueflow.Use, within entries) (next []*mir.Node, decided bool) {
	if a.g.Here(use.Value) {
		u.visits = true
		if fn := ctxflow.Maker(a.g, use.Value).Func; fn != nil && fn.Unit != a.g.Unit {
			u.arrivals = append(u.arrivals, use.Value)
		}
	}
	switch n := use.Node; {
	case n.IsCall():
		return a.called(u, use)
	case n.Op == mir.FieldAddr && use.Value.Type == model.HTTPClient:
		u.Escapes = true
		return nil, true
	case n.Op == mir.FieldAddr, n.Op == mir.Load, n.Op == mir.Closure && a.g.Func(n.Name) == nil:
		return []*mir.Node{n}, true // an embedded client, or a method value
	case n.Op == mir.Store && n.Args[1] == use.Value:
		return a.stored(u, n)
	case n.Op == mir.Return && len(within[n.Func()]) > 0:
		for _, call := range within[n.Func()] {
			next = append(next, call.Result(slices.Index(n.Args, use.Value)))
		}
		return next, true
	}
	return nil, false
}

func (a *Analysis) stored(u *Usage, store *mir.Node) (next []*mir.Node, decided bool) {
	switch field := store.Args[0]; {
	case field.Name == model.Cache+".Options.HTTPClient", field.Name == model.Cluster+".Options.HTTPClient":
		u.watches(store)
	case field.Op == mir.FieldAddr && !a.g.Owns(field.Name):
		if model.ClientArgument(field.Name) == model.BorrowsClient {
			u.lent = true
			return valueflow.Loads(a.g.Named(field.Name)...), true
		}
		u.Escapes = true
	case field.Embeds():
		u.stores = append(u.stores, store)
		return a.embedded(u, field), true
	default:
		u.stores = append(u.stores, store)
		return nil, false
	}
	return nil, true
}

// embedded returns the reads of a field that embeds a client, and its struct wherever that poses as one.
func (a *Analysis) embedded(u *Usage, field *mir.Node) []*mir.Node {
	slots, open := a.g.Slots(field)
	u.Escapes = u.Escapes || open
	next := valueflow.Loads(slots...)
	for _, box := range a.g.Named(field.Name.Owner()) {
		if box.Type == field.Type || box.Type.Under(model.ClientGo) {
			next = append(next, box)
		}
	}
	return next
}

func (a *Analysis) called(u *Usage, use valueflow.Use) (next []*mir.Node, decided bool) {
	targets := a.g.Targets(use.Node)
	call := targets[0]
	call.Name = cmp.Or(call.Name, use.Node.Name)
	isMethod := use.Calls() || use.Node.Args[0] == use.Value && a.isMethod(use.Node)
	if !isMethod && slices.ContainsFunc(targets, func(t mir.Target) bool { return t.Func != nil }) {
		return nil, false
	}
	does := model.ClientArgument(call.Name)
	if isMethod {
		does = model.ClientMethod(call.Name)
	}
	result := use.Node.Result(0)
	switch {
	case does == model.Watches && !a.limitsItself(call), does == model.OpensLog && a.follows(call):
		u.watches(use.Node)
	case does == model.Watches, does == model.Streams:
		u.Streams = true
	case does == model.BorrowsClient:
		u.lent = true
	case does == model.KeepsClient:
		u.Escapes = true
	case does == model.SparesRequest, a.limitsItself(call):
		u.spared = true
	case call.Arg(mir.Context) != nil && !model.Of(call.Name).Has(model.Logs), does == model.Requests && (result == nil || result.Type != model.Request):
		u.requests = append(u.requests, call)
	default:
		u.Streams = u.Streams || does == model.OpensLog && a.g.Settings(argument(call, model.PodLogOptions)).MaySet("Follow")
		next = append(next, result)
	}
	return next, true
}

// isMethod reports whether a call has a receiver that is none of the user's structs.
func (a *Analysis) isMethod(call *mir.Node) bool {
	return call.Virtual || call.Name != "" && call.Name.Owner() == call.Args[0].Type && a.g.Func(call.Name) == nil
}

func (u *Usage) watches(n *mir.Node) { u.Watch, u.Streams = cmp.Or(u.Watch, n), true }

func (a *Analysis) follows(getLogs mir.Target) bool {
	return slices.ContainsFunc(a.g.Settings(argument(getLogs, model.PodLogOptions)).Writes("Follow"), func(write *mir.Node) bool {
		return slices.Contains(a.g.Constants(write), 1)
	})
}

// limitsItself reports whether a request's options give it a timeout.
func (a *Analysis) limitsItself(call mir.Target) bool {
	return len(a.g.Settings(argument(call, model.ListOptions)).Writes("TimeoutSeconds")) > 0
}

// hasDeadlines reports whether every request is seen, and seen to carry a deadline.
func (a *Analysis) hasDeadlines(u *Usage) bool {
	return !u.Escapes && !u.lent && (u.spared || len(u.requests) > 0) &&
		!slices.ContainsFunc(u.requests, func(r mir.Target) bool { return !ctxflow.HasDeadline(a.g, r.Arg(mir.Context)) })
}

// endless returns a request that nothing can end, and this unit's call that makes it so; either may be nil.
func (a *Analysis) endless(u *Usage) (request, site *mir.Node) {
	for _, r := range u.requests {
		if r.Arg(mir.Context) == nil {
			return r.Call, u.gate(r.Call)
		}
		for _, h := range ctxflow.Endless(a.g, r) {
			// A helper may get this client with one context, and another client with another.
			calls := u.route.Entries[a.g.Target(h.Call).Func]
			if len(calls) == 0 || slices.Contains(calls, h.Call) {
				return r.Call, cmp.Or(h.Site(a.g), u.gate(r.Call))
			}
		}
	}
	return nil, nil
}

// gate returns this unit's node that leads to a use of the client, if the client comes by this unit.
func (u *Usage) gate(use *mir.Node) *mir.Node {
	if !u.visits {
		return nil
	}
	return u.route.Gate(use)
}

// isMixed reports whether a field or variable that holds the client may hold another, so that
// what is seen may be the other's doing.
func (a *Analysis) isMixed(u *Usage) bool {
	for _, store := range u.stores {
		slots, _ := a.g.Slots(store.Args[0])
		for _, other := range valueflow.Stores(slots...) {
			if a.fillOtherObjects(store, other) {
				continue
			}
			origins := a.g.Origins(other.Args[1], func(n *mir.Node) ([]*mir.Node, bool) { return nil, n.Op == mir.Result })
			if slices.ContainsFunc(origins, func(o valueflow.Origin) bool { return o.Node.Op == mir.Result && !u.route.Carries(o.Node) }) {
				return true
			}
		}
	}
	return false
}

// fillOtherObjects reports whether two stores to a field never meet in one object, as in two constructors.
func (a *Analysis) fillOtherObjects(store, other *mir.Node) bool {
	if store.Args[0].Op != mir.FieldAddr {
		return false
	}
	own, others := a.g.Origins(store.Args[0].Args[0], nil), a.g.Origins(other.Args[0].Args[0], nil)
	return !slices.ContainsFunc(slices.Concat(own, others), func(o valueflow.Origin) bool { return o.Node.Op != mir.Alloc && o.Node.Op != mir.Nil }) &&
		!slices.ContainsFunc(own, func(o valueflow.Origin) bool { return slices.Contains(others, o) })
}

// arrival returns this unit's call that gets the client from an imported one and goes on to use it so, or nil.
func (a *Analysis) arrival(u *Usage, so func(*Usage) bool) *mir.Node {
	for _, value := range slices.Compact(slices.Clone(u.arrivals)) {
		if so(a.usage(value, nil)) {
			return value.Args[0]
		}
	}
	return nil
}

// isDiscarded reports whether a client is dropped at once, or by all that it is returned to.
func (a *Analysis) isDiscarded(client *mir.Node) bool {
	return len(a.g.Uses(client, func(use valueflow.Use) ([]*mir.Node, bool) { return nil, use.Node.Op != mir.Return })) == 0
}

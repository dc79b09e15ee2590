package restconfig

import (
	"cmp"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/lifetime"
)

// A Usage is what a client is seen to do.
type Usage struct {
	// Watch is a call that keeps a response open for good: a watch, an informer or a followed log.
	Watch *flow.Node
	// Streams means that there is a Watch, or a response that is read piece by piece.
	Streams bool
	// Escapes means that the client goes to code that is not seen, an importer's too.
	Escapes bool

	requests []flow.Target
	spared   bool         // a request has a timeout of its own, or is never sent
	visits   bool         // the graph's own unit holds it
	stores   []*flow.Node // of the client, in the user's fields and variables
	arrivals []*flow.Node // results of this unit's calls that bring it from an imported one
	route    *flow.Route
}

// entries holds the calls that took a config into each function. A client that is built there
// returns to these calls, and not to those that passed another config.
type entries map[*flow.Func][]*flow.Node

// usageOf tells what becomes of a constructor's client.
func (a *Analysis) usageOf(build flow.Target, within entries) *Usage {
	client := build.Call.Result(0)
	if len(within[build.Call.Func()]) > 0 {
		return a.usage(client, within)
	}
	if a.usages[client] == nil {
		a.usages[client] = a.usage(client, nil)
	}
	return a.usages[client]
}

func (a *Analysis) usage(client *flow.Node, within entries) *Usage {
	u := &Usage{spared: isDiscarded(client)}
	u.route = a.g.Route(func(use flow.Use) ([]*flow.Node, bool) { return a.observe(u, use, within) }, client)
	u.Escapes = u.Escapes || slices.ContainsFunc(u.route.Uses, func(use flow.Use) bool { return use.Unseen })
	return u
}

func isDiscarded(client *flow.Node) bool { return client == nil || len(client.Users) == 0 }

// observe notes what one use does with a client.
func (a *Analysis) observe(u *Usage, use flow.Use, within entries) (next []*flow.Node, decided bool) {
	if a.g.Here(use.Value) {
		u.visits = true
		if fn := lifetime.Maker(a.g, use.Value).Func; fn != nil && fn.Unit != a.g.Unit {
			u.arrivals = append(u.arrivals, use.Value)
		}
	}
	switch n := use.Node; {
	case n.IsCall():
		return a.called(u, use)
	case n.Op == flow.FieldAddr && use.Value.Type == kube.HTTPClient:
		u.Escapes = true
		return nil, true
	case n.Op == flow.FieldAddr, n.Op == flow.Load, n.Op == flow.Closure && a.g.Func(n.Name) == nil:
		return []*flow.Node{n}, true // an embedded client, or a method value
	case n.Op == flow.Store && n.Args[1] == use.Value:
		return a.stored(u, n)
	case n.Op == flow.Return && len(within[n.Func()]) > 0:
		for _, call := range within[n.Func()] {
			next = append(next, call.Result(slices.Index(n.Args, use.Value)))
		}
		return next, true
	}
	return nil, false
}

func (a *Analysis) stored(u *Usage, store *flow.Node) (next []*flow.Node, decided bool) {
	switch field := store.Args[0]; {
	case field.Name == kube.Cache+".Options.HTTPClient", field.Name == kube.Cluster+".Options.HTTPClient":
		u.watches(store)
	case field.Op == flow.FieldAddr && !a.g.Owns(field.Name):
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
func (a *Analysis) embedded(u *Usage, field *flow.Node) []*flow.Node {
	slots, open := a.g.Slots(field)
	u.Escapes = u.Escapes || open
	var next []*flow.Node
	for _, slot := range slots {
		next = append(next, slices.DeleteFunc(slices.Clone(slot.Users), func(n *flow.Node) bool { return n.Op != flow.Load })...)
	}
	for _, box := range a.g.Named(field.Name.Owner()) {
		if box.Type == field.Type || box.Type.Under(kube.ClientGo) {
			next = append(next, box)
		}
	}
	return next
}

func (a *Analysis) called(u *Usage, use flow.Use) (next []*flow.Node, decided bool) {
	targets := a.g.Targets(use.Node)
	call := targets[0]
	call.Name = cmp.Or(call.Name, use.Node.Name)
	isMethod := use.Calls() || use.Node.Args[0] == use.Value && a.isMethod(use.Node)
	if !isMethod && slices.ContainsFunc(targets, func(t flow.Target) bool { return t.Func != nil }) {
		return nil, false
	}
	does := kube.ClientArgument(call.Name)
	if isMethod {
		does = kube.ClientMethod(call.Name)
	}
	result := use.Node.Result(0)
	switch {
	case does == kube.Watches && !a.limitsItself(call), does == kube.OpensLog && a.follows(call):
		u.watches(use.Node)
	case does == kube.Watches, does == kube.Streams:
		u.Streams = true
	case does == kube.KeepsClient:
		u.Escapes = true
	case does == kube.SparesRequest, a.limitsItself(call):
		u.spared = true
	case call.Arg(flow.Context) != nil && !kube.IsLogger(call.Name), does == kube.Requests && (result == nil || result.Type != kube.Request):
		u.requests = append(u.requests, call)
	default:
		u.Streams = u.Streams || does == kube.OpensLog && a.g.Settings(argument(call, kube.PodLogOptions)).MaySet("Follow")
		next = append(next, result)
	}
	return next, true
}

// isMethod reports whether a call has a receiver that is none of the user's structs.
func (a *Analysis) isMethod(call *flow.Node) bool {
	return call.Virtual || call.Name != "" && call.Name.Owner() == call.Args[0].Type && a.g.Func(call.Name) == nil
}

func (u *Usage) watches(n *flow.Node) { u.Watch, u.Streams = cmp.Or(u.Watch, n), true }

func (a *Analysis) follows(getLogs flow.Target) bool {
	return slices.ContainsFunc(a.g.Settings(argument(getLogs, kube.PodLogOptions)).Writes("Follow"), func(write *flow.Node) bool {
		return slices.Contains(a.g.Constants(write), 1)
	})
}

// limitsItself reports whether a request's options give it a timeout.
func (a *Analysis) limitsItself(call flow.Target) bool {
	return len(a.g.Settings(argument(call, kube.ListOptions)).Writes("TimeoutSeconds")) > 0
}

// hasDeadlines reports whether every request is seen, and seen to carry a deadline.
func (a *Analysis) hasDeadlines(u *Usage) bool {
	return !u.Escapes && (u.spared || len(u.requests) > 0) &&
		!slices.ContainsFunc(u.requests, func(r flow.Target) bool { return !lifetime.HasDeadline(a.g, r.Arg(flow.Context)) })
}

// endless returns a request that nothing can end, and this unit's call that makes it so; either may be nil.
func (a *Analysis) endless(u *Usage) (request, site *flow.Node) {
	for _, r := range u.requests {
		if r.Arg(flow.Context) == nil {
			return r.Call, u.gate(r.Call)
		}
		for _, h := range lifetime.Endless(a.g, r) {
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
func (u *Usage) gate(use *flow.Node) *flow.Node {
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
		for _, other := range flow.Stores(slots...) {
			origins := a.g.Origins(other.Args[1], func(n *flow.Node) ([]*flow.Node, bool) { return nil, n.Op == flow.Result })
			if slices.ContainsFunc(origins, func(o flow.Origin) bool { return o.Node.Op == flow.Result && !u.route.Carries(o.Node) }) {
				return true
			}
		}
	}
	return false
}

// arrival returns this unit's call that gets the client from an imported one and goes on to use it so, or nil.
func (a *Analysis) arrival(u *Usage, so func(*Usage) bool) *flow.Node {
	for _, value := range slices.Compact(slices.Clone(u.arrivals)) {
		if so(a.usage(value, nil)) {
			return value.Args[0]
		}
	}
	return nil
}

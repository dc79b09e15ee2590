package callgraph

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A Role is a set of the ways in which a library comes to run a function.
type Role uint8

// The roles.
const (
	Reconciles    Role = 1 << iota // a reconciler, a framework's entry point, or a workqueue's worker
	Finalizes                      // a reconciler whose success removes the object's finalizer
	Runs                           // a manager's Runnable
	HandlesEvents                  // an event handler or predicate
	Other                          // it is no entry point, and nothing in view runs it
)

func roleOf(effects model.Effects) Role {
	var roles Role
	for i, effect := range []model.Effect{model.Reconciles, model.Finalizes, model.MakeRunnable, model.HandlesEvents} {
		if effects.Has(effect) {
			roles |= 1 << i
		}
	}
	return roles
}

// EntryRole returns the roles in which a library calls the function itself. They follow from its
// signature or from its registration.
func (g *Graph) EntryRole(fn *mir.Func) Role {
	roles, known := g.entries[fn]
	if known {
		return roles
	}
	if roles = roleOf(fn.Entry); roles == Runs && len(g.Callers(fn).Calls) > 0 {
		roles = 0 // it may only look like a Runnable
	}
	for _, n := range g.Registrations(fn) {
		roles |= roleOf(n.Effects)
	}
	if fn.Method && fn.Name.Name() == "Start" && g.Func(fn.Name.Owner()+".NeedLeaderElection") != nil {
		roles |= Runs
	}
	for _, use := range g.Callers(fn).Handed {
		roles |= handedRole(use.Node)
	}
	g.entries[fn] = roles
	return roles
}

// Registrations returns the conversions that make an entry point of a function, or of a method's type.
func (g *Graph) Registrations(fn *mir.Func) []*mir.Node {
	found := slices.Clone(g.Callers(fn).Registered)
	if fn.Method {
		for _, box := range g.Named(fn.Name.Owner()) {
			if box.Effects.Meets(model.Entries) && box.Offers(fn.Name.Name()) {
				found = append(found, box)
			}
		}
	}
	return found
}

// handedRole returns the role that a function gets where it goes to a library:
//
//	cache.ResourceEventHandlerFuncs{AddFunc: fn}
//	handler.EnqueueRequestsFromMapFunc(fn)
//	library.RunWorkers(queue, fn)
func handedRole(n *mir.Node) Role {
	switch {
	case n.Op == mir.Store:
		return roleOf(model.Of(n.Args[0].Name))
	case n.IsCall() && slices.ContainsFunc(n.Args, func(arg *mir.Node) bool { return arg != nil && model.IsQueue(arg.Type) }):
		return Reconciles
	}
	return roleOf(n.Effects)
}

// RolesAt returns the roles of the entry points that lead to a node. To register a handler or a
// Runnable is not to run it. redirect may be nil.
func (g *Graph) RolesAt(n *mir.Node, redirect Redirect) Role {
	var roles Role
	for range g.Ascend(n, func(lead *mir.Node) []*mir.Node {
		next := []*mir.Node{lead}
		if lead.Op == mir.Box {
			return nil
		}
		if redirect != nil {
			next = redirect(lead)
		}
		if !slices.Contains(next, lead) {
			return next
		}
		own := g.EntryRole(lead.Func())
		if own == 0 && len(g.Leads(lead.Func())) == 0 {
			own = Other
		}
		if roles |= own; own&(HandlesEvents|Runs) != 0 {
			return nil
		}
		return next
	}) {
	}
	return roles
}

// A Runnable is a function that a manager runs until its context ends.
type Runnable struct {
	Start *mir.Func
	// Added is where the graph's own unit gives it to a manager, or nil.
	Added *mir.Node
}

// Runnables returns those that the graph's own unit declares, or gives to a manager.
func (g *Graph) Runnables() []Runnable {
	var found []Runnable
	note := func(start *mir.Func, added *mir.Node) {
		if start != nil && g.EntryRole(start)&Runs != 0 && !slices.ContainsFunc(found, func(r Runnable) bool { return r.Start == start }) {
			found = append(found, Runnable{start, added})
		}
	}
	for _, fn := range g.Unit.Funcs() {
		if fn.Method && fn.Name.Name() == "Start" {
			note(fn, nil)
		}
		if !g.Unit.Effects.Has(model.MakeRunnable) {
			continue
		}
		for n := range fn.Nodes() {
			switch {
			case !n.Does(model.MakeRunnable):
			case n.Op == mir.Box:
				note(g.Func(n.Name+".Start"), n)
			default:
				for _, origin := range g.Origins(n.Args[0], nil) {
					if origin.Node.Op == mir.Closure {
						note(g.Func(origin.Node.Name), n)
					}
				}
			}
		}
	}
	return found
}

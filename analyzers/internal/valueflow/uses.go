package valueflow

import (
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A Use is where a value ends up: Value is an argument of Node. Node is a call of a library or of
// unknown code, a Store into a library's struct, a FieldAddr, Load or Store that reaches into the
// value, a Receive or Send, or the method value of a library. Anything else, and what is marked
// Unseen, takes the value to code that is not in view.
type Use struct {
	Node   *mir.Node
	Value  *mir.Node
	Unseen bool
}

// Calls reports whether the use calls the value.
func (u Use) Calls() bool { return u.Node.IsCall() && u.Node.Name == "" && u.Node.Args[0] == u.Value }

// A UseStep is a Step for Uses. If it decides on no next, the use is listed.
type UseStep func(u Use) (next []*mir.Node, decided bool)

type forward struct {
	walk
	exits  map[*mir.Func][]Use // the returns reached inside each function
	found  []Use
	listed map[Use]bool
}

// Uses follows a value forward through variables, fields, closures, calls and returns. Comparing
// or discarding it is no use. step may be nil.
func (g *Graph) Uses(n *mir.Node, step UseStep) []Use {
	f := forward{walk: newWalk(g, n), exits: map[*mir.Func][]Use{}, listed: map[Use]bool{}}
	for ; len(f.pending) > 0; f.pending = f.pending[1:] {
		t := f.pending[0]
		for _, user := range t.node.Users {
			use := Use{Node: user, Value: t.node}
			if step != nil {
				if next, decided := step(use); decided {
					if f.visit(t, next...); len(next) == 0 {
						f.list(use)
					}
					continue
				}
			}
			f.follow(t, use)
		}
	}
	return f.found
}

func (f *forward) list(use Use) {
	if !f.listed[use] {
		f.listed[use] = true
		f.found = append(f.found, use)
	}
}

func (f *forward) lose(use Use) {
	use.Unseen = true
	f.list(use)
}

func (f *forward) follow(t trail, use Use) {
	switch n := use.Node; {
	case n.Op == mir.Phi, n.Op == mir.Narrow, n.Op == mir.Box, n.Op == mir.Load && n.Kind == mir.Struct:
		f.visit(t, n)
	case n.Op == mir.Store && n.Args[1] == use.Value:
		f.store(t, use)
	case n.Op == mir.Return:
		f.returned(t, use)
	case use.Calls():
		f.list(use)
	case n.IsCall():
		f.passed(t, use)
	case n.Op == mir.Closure && f.Func(n.Name) != nil:
		f.visit(trail{}, f.Func(n.Name).Param(0))
	case n.Op == mir.Escape:
		f.lose(use)
	default:
		f.list(use)
	}
}

func (f *forward) store(t trail, use Use) {
	address := use.Node.Args[0]
	if address.Op == mir.FieldAddr && !f.Owns(address.Name) {
		f.list(use)
		return
	}
	slots, open := f.Slots(address)
	t.inside = t.inside && address.Op == mir.Alloc
	if use.Value.Kind == mir.Struct && len(slots) > 0 {
		f.visit(t, slots...)
		return
	}
	if open {
		f.lose(use)
	}
	for _, slot := range slots {
		for _, user := range slot.Users {
			if user.Op == mir.Load {
				f.visit(t, user)
			}
		}
	}
}

func (f *forward) passed(t trail, use Use) {
	for _, target := range f.calls.Targets(use.Node) {
		fn := target.Func
		if fn == nil {
			use.Unseen = !target.Effects.Meets(model.Lifecycle) && (target.Name == "" || f.Owns(target.Name))
			f.list(use)
			continue
		}
		f.entries[fn] = append(f.entries[fn], entry{target, t})
		for _, exit := range f.exits[fn] {
			f.results(t, exit, use.Node)
		}
		for i, arg := range target.Args {
			if arg == use.Value {
				if f.visit(trail{inside: true}, fn.Param(i)); fn.Param(i) == nil {
					f.lose(Use{Node: use.Node, Value: use.Value})
				}
			}
		}
	}
}

func (f *forward) returned(t trail, use Use) {
	fn := use.Node.Func()
	if t.inside && len(f.entries[fn]) > 0 {
		f.exits[fn] = append(f.exits[fn], use)
		for _, e := range f.entries[fn] {
			f.results(e.from, use, e.target.Call)
		}
		return
	}
	callers := f.calls.Callers(fn)
	if callers.Open || len(callers.Calls) == 0 || f.Exposed(fn.Name) {
		f.lose(use)
	}
	for _, target := range callers.Calls {
		f.results(trail{}, use, target.Call)
	}
}

// results goes on from a returned value to the results of one call.
func (f *forward) results(like trail, returned Use, call *mir.Node) {
	for i, result := range returned.Node.Args {
		if result == returned.Value {
			f.visit(like, call.Result(i))
		}
	}
}

package valueflow

import (
	"slices"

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
	exits  map[*mir.Func][]exit // the returns reached inside each function
	found  []Use
	listed map[Use]bool
}

// An exit is a return that the value has reached, as a part of what is returned or itself.
type exit struct {
	Use
	path *path
}

// Uses follows a value forward through variables, fields, closures, calls and returns. Comparing
// or discarding it is no use. step may be nil.
func (g *Graph) Uses(n *mir.Node, step UseStep) []Use {
	f := forward{walk: newWalk(g, n), exits: map[*mir.Func][]exit{}, listed: map[Use]bool{}}
	for ; len(f.pending) > 0; f.pending = f.pending[1:] {
		t := f.pending[0]
		for _, user := range t.node.Users {
			use := Use{Node: user, Value: t.node}
			if step != nil && t.path == nil {
				if next, decided := step(use); decided {
					if f.visit(t, next...); len(next) == 0 {
						f.list(t, use)
					}
					continue
				}
			}
			f.follow(t, use)
		}
	}
	return f.found
}

// list notes a use of the value. What becomes of an object that holds it is none.
func (f *forward) list(t trail, use Use) {
	if t.path == nil && !f.listed[use] {
		f.listed[use] = true
		f.found = append(f.found, use)
	}
}

func (f *forward) lose(t trail, use Use) {
	use.Unseen = true
	f.list(t, use)
}

func (f *forward) follow(t trail, use Use) {
	switch n := use.Node; {
	case n.Op == mir.Phi, n.Op == mir.Narrow, n.Op == mir.Box, n.Op == mir.Load && n.Kind == mir.Struct:
		f.visit(t, n)
	case n.Op == mir.Store && n.Args[1] == use.Value:
		f.store(t, use)
	case n.Op == mir.FieldAddr && t.path != nil && n.Name == t.path.field:
		f.visit(trail{path: t.path.rest, inside: t.inside}, Loads(n)...)
	case n.Op == mir.Return:
		f.returned(t, use)
	case use.Calls():
		f.list(t, use)
	case n.IsCall():
		f.passed(t, use)
	case n.Op == mir.Closure && f.Func(n.Name) != nil:
		f.visit(trail{path: t.path}, f.Func(n.Name).Param(0))
	case n.Op == mir.Escape:
		f.lose(t, use)
	default:
		f.list(t, use)
	}
}

// Loads returns the reads of any of the addresses.
func Loads(addresses ...*mir.Node) (found []*mir.Node) {
	for _, address := range addresses {
		for _, user := range address.Users {
			if user.Op == mir.Load {
				found = append(found, user)
			}
		}
	}
	return found
}

func (f *forward) store(t trail, use Use) {
	address := use.Node.Args[0]
	if address.Op == mir.FieldAddr && !f.Owns(address.Name) {
		f.list(t, use)
		return
	}
	slots, open := f.Slots(address)
	local := t
	local.inside = t.inside && address.Op == mir.Alloc
	if use.Value.Kind == mir.Struct && len(slots) > 0 {
		f.visit(local, slots...)
		return
	}
	if open {
		f.lose(t, use)
	}
	if len(slots) == 0 && t.path != nil { // the object is copied to where a pointer leads
		f.visit(trail{path: t.path.rest}, Loads(f.Named(t.path.field)...)...)
	}
	if address.Op == mir.FieldAddr && f.isShared(address) {
		slots = f.intoObjects(t, address, slots)
	}
	f.visit(local, Loads(slots...)...)
}

// intoObjects goes on with the objects into whose field the value is put, if they are known. It
// returns the slots that may name that field all the same: those of objects that are not known.
func (f *forward) intoObjects(t trail, field *mir.Node, slots []*mir.Node) []*mir.Node {
	holders, within := f.objectsOf(field.Args[0]), f.extend(field.Name, nil, t.path)
	if holders == nil || within == nil {
		return slots
	}
	for _, place := range holders {
		f.visit(trail{path: within, inside: t.inside && place.Op == mir.Alloc && place.Func() == field.Func()}, f.names(place)...)
	}
	return slices.DeleteFunc(slices.Clone(slots), func(slot *mir.Node) bool { return f.isTraceable(slot.Args[0]) })
}

func (f *forward) passed(t trail, use Use) {
	for _, target := range f.calls.Targets(use.Node) {
		fn := target.Func
		if fn == nil {
			use.Unseen = !target.Effects.Meets(model.Lifecycle) && (target.Name == "" || f.Owns(target.Name))
			f.list(t, use)
			continue
		}
		f.entries[fn] = append(f.entries[fn], entry{target, t})
		for _, exit := range f.exits[fn] {
			f.results(t.inside, exit, use.Node)
		}
		for i, arg := range target.Args {
			if arg == use.Value {
				if f.visit(trail{path: t.path, inside: true}, fn.Param(i)); fn.Param(i) == nil {
					f.lose(t, use)
				}
			}
		}
	}
}

func (f *forward) returned(t trail, use Use) {
	fn, out := use.Node.Func(), exit{use, t.path}
	if t.inside && len(f.entries[fn]) > 0 {
		f.exits[fn] = append(f.exits[fn], out)
		for _, e := range f.entries[fn] {
			f.results(e.from.inside, out, e.target.Call)
		}
		return
	}
	callers := f.calls.Callers(fn)
	if callers.Open || len(callers.Calls) == 0 || f.Exposed(fn.Name) {
		f.lose(t, use)
	}
	for _, target := range callers.Calls {
		f.results(false, out, target.Call)
	}
}

// results goes on from a returned value to the results of one call.
func (f *forward) results(inside bool, returned exit, call *mir.Node) {
	for i, result := range returned.Node.Args {
		if result == returned.Value {
			f.visit(trail{path: returned.path, inside: inside}, call.Result(i))
		}
	}
}

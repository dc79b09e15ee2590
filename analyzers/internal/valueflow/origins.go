package valueflow

import "github.com/shutdownlint/shutdownlint/analyzers/internal/mir"

// An Origin is where a value was made, or where the trail ends: a library call's Result, an
// Alloc, Const, Nil, Closure or MakeChan, or a node behind which nothing is seen, such as a Load
// of a library's variable or a Param with unseen callers.
type Origin struct {
	Node *mir.Node
	// Gate is set when the value asked about is in an imported unit, and this one supplies it:
	// it is the call or store that hands the value over.
	Gate *mir.Node
}

// A Step lets a question steer a search, and sees each node on the way. If it decides, the search
// goes on from next instead of as usual, or ends at the node if there is no next.
type Step func(n *mir.Node) (next []*mir.Node, decided bool)

// Origins follows a value back through variables, fields, closures, calls and callers. It ignores
// the order of stores. step may be nil.
func (g *Graph) Origins(n *mir.Node, step Step) []Origin { return g.search(n, nil, step) }

// LocalOrigins is Origins, but ends at the parameters of the functions around n, so that the
// caller can judge each of their Callers on its own.
func (g *Graph) LocalOrigins(n *mir.Node, step Step) []Origin {
	if n == nil {
		return nil
	}
	return g.search(n, n.Func(), step)
}

type backward struct {
	walk
	home    *mir.Func // whose parameters end the search
	foreign bool      // the search began in an imported unit
	entered map[context][]entry
	exits   map[context][]trail // the parameters reached inside each function
	found   []Origin
	ended   map[Origin]bool
	fields  []trail            // the loads that were followed through their objects
	filled  map[*mir.Node]bool // those for which a store was found
}

// A context is a function, and the part of its result that is asked for. To leave it through the calls that
// asked for other parts would make a chain of builder methods cost the square of their calls.
type context struct {
	fn    *mir.Func
	asked *path
}

func (g *Graph) search(n *mir.Node, home *mir.Func, step Step) []Origin {
	b := backward{walk: newWalk(g, n), home: home, foreign: !g.Here(n), entered: map[context][]entry{}, exits: map[context][]trail{}, ended: map[Origin]bool{}, filled: map[*mir.Node]bool{}}
	for ; len(b.pending) > 0; b.pending = b.pending[1:] {
		t := b.pending[0]
		if step != nil && t.path == nil {
			if next, decided := step(t.node); decided {
				if b.visit(t, next...); len(next) == 0 {
					b.end(t)
				}
				continue
			}
		}
		b.follow(t)
	}
	for _, load := range b.fields {
		if !b.filled[load.node] && load.path == nil {
			b.end(load)
		}
	}
	return b.found
}

// through notes the first call or store of this unit on the way back from an imported one.
func (b *backward) through(t trail, n *mir.Node) trail {
	if b.foreign && t.gate == nil && t.path == nil && b.Here(n) {
		t.gate = n
	}
	return t
}

func (b *backward) follow(t trail) {
	switch n := t.node; n.Op {
	case mir.Phi, mir.Narrow, mir.Box:
		if b.visit(t, n.Args...); len(n.Args) == 0 || n.Args[0] == nil {
			b.end(t)
		}
	case mir.Load:
		b.load(t)
	case mir.Result:
		b.result(t)
	case mir.Param:
		b.param(t)
	case mir.Alloc, mir.Global, mir.FieldAddr:
		b.place(t)
	case mir.Nil:
		if t.path == nil {
			b.end(t)
		}
	default:
		b.end(t)
	}
}

// end lists an origin. For an object that is not known, it goes on from all that is put into its field.
func (b *backward) end(t trail) {
	if t.path != nil {
		b.stored(trail{path: t.path.rest, gate: t.gate}, t.path.load, Stores(b.Named(t.path.field)...))
	} else if origin := (Origin{t.node, t.gate}); !b.ended[origin] {
		b.ended[origin] = true
		b.found = append(b.found, origin)
	}
}

// stored goes on from the values that stores give to a load.
func (b *backward) stored(like trail, load *mir.Node, stores []*mir.Node) {
	for _, store := range stores {
		b.filled[load] = true
		b.visit(b.through(like, store), store.Args[1])
	}
}

func (b *backward) load(t trail) {
	address := t.node.Args[0]
	if t.node.Kind == mir.Struct {
		b.visit(t, address) // a struct goes by the place that it was built in
		return
	}
	if address.Op == mir.FieldAddr && !b.Owns(address.Name) {
		b.end(t)
		return
	}
	slots, open := b.Slots(address)
	stores := Stores(slots...)
	if open || len(stores) == 0 {
		b.end(t)
	}
	if address.Op == mir.FieldAddr && b.isShared(address) {
		if within := b.extend(address.Name, t.node, t.path); within != nil {
			b.fields = append(b.fields, t)
			b.visit(trail{path: within, inside: t.inside, asked: t.asked, gate: t.gate}, address.Args[0])
			return
		}
	}
	t.inside = t.inside && address.Op == mir.Alloc
	b.stored(t, t.node, stores)
}

// place ends a search for an address. One for a field of the struct there goes on from what is copied
// over the struct, and from what is put into that field of it:
//
//	a, b := task{ctx: one}, task{ctx: other}
//	start(a.ctx) // one, and not other
func (b *backward) place(t trail) {
	if t.path == nil {
		b.end(t)
		return
	}
	place := t.node
	like := func(store *mir.Node, p *path) trail {
		return trail{path: p, gate: t.gate, asked: t.asked, inside: t.inside && place.Op == mir.Alloc && store.Func() == place.Func()}
	}
	copies := Stores(b.names(place)...)
	for _, store := range copies {
		b.visit(like(store, t.path), store.Args[1])
	}
	for _, store := range Stores(b.Named(t.path.field)...) {
		if b.objectsOf(store.Args[0].Args[0]).mayBe(place) {
			b.stored(like(store, t.path.rest), t.path.load, []*mir.Node{store})
		}
	}
	if place.Op != mir.Alloc && !b.IsPrivate(place.Name) || place.Op == mir.FieldAddr && len(copies) == 0 {
		b.end(t) // it may be filled as a part of something else
	}
}

func (b *backward) result(t trail) {
	for _, target := range b.calls.Targets(t.node.Args[0]) {
		fn := target.Func
		if fn == nil {
			b.end(t)
			continue
		}
		e, ctx := entry{target, t}, context{fn, t.path}
		b.entries[fn], b.entered[ctx] = append(b.entries[fn], e), append(b.entered[ctx], e)
		for _, param := range b.exits[ctx] {
			b.leave(e, param)
		}
		for n := range fn.Nodes() {
			if n.Op == mir.Return {
				b.visitOrEnd(trail{path: t.path, inside: true, asked: t.path, gate: t.gate}, n.Args[t.node.Int], t)
			}
		}
	}
}

func (b *backward) visitOrEnd(like trail, n *mir.Node, otherwise trail) {
	if b.visit(like, n); n == nil {
		b.end(otherwise)
	}
}

func (b *backward) param(t trail) {
	fn := t.node.Func()
	if t.inside && len(b.entries[fn]) > 0 {
		ctx := context{fn, t.asked}
		b.exits[ctx] = append(b.exits[ctx], t)
		entries := b.entered[ctx]
		if len(entries) == 0 { // it came in through a literal that the function has made
			entries = b.entries[fn]
		}
		for _, e := range entries {
			b.leave(e, t)
		}
		return
	}
	if fn.Encloses(b.home) && t.path == nil {
		b.end(t)
		return
	}
	callers := b.calls.Callers(fn)
	if callers.Open || len(callers.Calls) == 0 {
		b.end(t)
	}
	for _, target := range callers.Calls {
		b.visitOrEnd(b.through(trail{path: t.path, gate: t.gate}, target.Call), target.Passes(t.node), t)
	}
}

// leave goes on from a parameter to what the call that the search came in by passes for it.
func (b *backward) leave(e entry, param trail) {
	like := trail{path: param.path, inside: e.from.inside, asked: e.from.asked, gate: e.from.gate}
	if e.from.path != nil {
		like = b.through(like, e.target.Call) // a constructor
	}
	b.visitOrEnd(like, e.target.Passes(param.node), param)
}

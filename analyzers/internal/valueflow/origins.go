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

// A trail is a node under way. inside means that the search came to its function through a call,
// and leaves only through such calls.
type trail struct {
	node   *mir.Node
	inside bool
	gate   *mir.Node
}

// An entry is a call through which a search came into a function.
type entry struct {
	target mir.Target
	from   trail
}

// A walk is the state that the searches in both directions share.
type walk struct {
	*Graph
	seen    map[trail]bool
	pending []trail
	entries map[*mir.Func][]entry
}

func newWalk(g *Graph, start *mir.Node) walk {
	w := walk{Graph: g, seen: map[trail]bool{}, entries: map[*mir.Func][]entry{}}
	w.visit(trail{}, start)
	return w
}

func (w *walk) visit(like trail, nodes ...*mir.Node) {
	for _, like.node = range nodes {
		if like.node != nil && !w.seen[like] {
			w.seen[like] = true
			w.pending = append(w.pending, like)
		}
	}
}

type backward struct {
	walk
	home    *mir.Func             // whose parameters end the search
	foreign bool                  // the search began in an imported unit
	exits   map[*mir.Func][]trail // the parameters reached inside each function
	found   []Origin
	ended   map[Origin]bool
}

func (g *Graph) search(n *mir.Node, home *mir.Func, step Step) []Origin {
	b := backward{walk: newWalk(g, n), home: home, foreign: !g.Here(n), exits: map[*mir.Func][]trail{}, ended: map[Origin]bool{}}
	for ; len(b.pending) > 0; b.pending = b.pending[1:] {
		t := b.pending[0]
		if step != nil {
			if next, decided := step(t.node); decided {
				if b.visit(t, next...); len(next) == 0 {
					b.end(t)
				}
				continue
			}
		}
		b.follow(t)
	}
	return b.found
}

func (b *backward) end(t trail) {
	if origin := (Origin{t.node, t.gate}); !b.ended[origin] {
		b.ended[origin] = true
		b.found = append(b.found, origin)
	}
}

// through notes the first call or store of this unit on the way back from an imported one.
func (b *backward) through(t trail, n *mir.Node) trail {
	if b.foreign && t.gate == nil && b.Here(n) {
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
	default:
		b.end(t)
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
	t.inside = t.inside && address.Op == mir.Alloc
	for _, store := range stores {
		b.visit(b.through(t, store), store.Args[1])
	}
}

func (b *backward) result(t trail) {
	for _, target := range b.calls.Targets(t.node.Args[0]) {
		fn := target.Func
		if fn == nil {
			b.end(t)
			continue
		}
		b.entries[fn] = append(b.entries[fn], entry{target, t})
		for _, param := range b.exits[fn] {
			b.argument(t, param, target)
		}
		for n := range fn.Nodes() {
			if n.Op == mir.Return {
				b.visitOrEnd(trail{inside: true, gate: t.gate}, n.Args[t.node.Int], t)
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
		b.exits[fn] = append(b.exits[fn], t)
		for _, e := range b.entries[fn] {
			b.argument(e.from, t, e.target)
		}
		return
	}
	if fn.Encloses(b.home) {
		b.end(t)
		return
	}
	callers := b.calls.Callers(fn)
	if callers.Open || len(callers.Calls) == 0 {
		b.end(t)
	}
	for _, target := range callers.Calls {
		b.argument(b.through(trail{gate: t.gate}, target.Call), t, target)
	}
}

// argument goes on from a parameter to what one call passes for it.
func (b *backward) argument(like, param trail, target mir.Target) {
	b.visitOrEnd(like, target.Passes(param.node), param)
}

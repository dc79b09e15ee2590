package testexec

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A walk runs the blocks of one frame once each, in order, joining the states of their edges.
type walk struct {
	*interpreter
	*frame
	incoming map[*mir.Block][]edge
	failures []edge // edges out of loops that only an error takes
}

type edge struct {
	from, to *mir.Block
	state    *state
}

// blocks returns the state in which the function returns.
func (w *walk) blocks() (returned *state) {
	w.incoming = map[*mir.Block][]edge{w.fn.Blocks[0]: {{state: w.state}}}
	for _, block := range w.fn.Blocks {
		edges := w.incoming[block]
		delete(w.incoming, block)
		w.state = nil
		for _, e := range edges {
			w.state = w.state.join(e.state)
			w.phis(e.from, block)
		}
		if w.state != nil && w.pruned[block] {
			w.pruned[block] = false
		}
		for _, n := range block.Nodes {
			if w.state == nil {
				break
			}
			if w.step(w.frame, n); n.Op == mir.Return {
				returned = returned.join(w.state)
			}
		}
		if w.state != nil {
			w.leave(block)
		}
	}
	return returned
}

func (w *walk) phis(from, to *mir.Block) {
	for _, n := range to.Nodes {
		if n.Op == mir.Phi {
			w.values[n] = w.values[n].union(w.value(n.Args[slices.Index(to.Preds, from)]))
		}
	}
}

func (w *walk) leave(block *mir.Block) {
	for i, succ := range block.Succs {
		e := edge{block, succ, w.state}
		switch {
		case block.OnError && i == 0:
			if block.InLoop {
				w.failures = append(w.failures, e)
			}
		case !w.canTake(block, i):
			if _, seen := w.pruned[succ]; !seen {
				w.pruned[succ] = true
			}
		case succ.Index > block.Index:
			w.incoming[succ] = append(w.incoming[succ], e)
		default:
			w.repeat(e)
		}
	}
}

func (w *walk) canTake(block *mir.Block, succ int) bool {
	cond := w.value(block.Cond)
	switch {
	case cond.is(no), cond.is(null):
		return succ == 1
	case cond.is(yes), !cond.has(unknownKind) && !cond.has(flagKind) && !slices.ContainsFunc(cond, mayBeNil):
		return succ == 0
	}
	return true
}

func mayBeNil(o *object) bool { return o.kind == libraryKind && !o.nonNil }

// repeat ends a loop's one turn: what the turn did holds at each of the loop's exits.
func (w *walk) repeat(back edge) {
	w.phis(back.from, back.to)
	inLoop := func(e edge) bool { return back.to.Index <= e.from.Index && e.from.Index <= back.from.Index }
	ends := false
	for _, edges := range w.incoming {
		for i, e := range edges {
			if inLoop(e) {
				edges[i].state, ends = e.state.join(back.state), true
			}
		}
	}
	for _, e := range w.failures {
		if !ends && inLoop(e) && e.to.Index > back.from.Index {
			w.incoming[e.to] = append(w.incoming[e.to], edge{e.from, e.to, back.state})
		}
	}
	if !ends && !slices.ContainsFunc(w.failures, inLoop) {
		w.blocked = w.blocked.join(back.state)
	}
}

// step runs one node.
func (m *interpreter) step(f *frame, n *mir.Node) {
	switch m.current = n; n.Op {
	case mir.Call, mir.Go, mir.Defer:
		m.callNode(f, n)
	case mir.Store:
		m.store(f, n)
	case mir.Return:
		f.results = append(f.results, make([]value, len(n.Args)-len(f.results))...)
		for i, result := range n.Args {
			f.results[i] = f.results[i].union(f.value(result))
		}
	case mir.Receive:
		m.receive(f, n)
	case mir.Send:
		m.close(f.value(n.Args[0]), f.at(n))
	case mir.Escape:
		m.escape(f.value(n.Args[0]))
	case mir.Param, mir.Phi, mir.Unknown, mir.Loop:
	default:
		m.bind(f, n, m.evaluate(f, n))
	}
}

func (m *interpreter) evaluate(f *frame, n *mir.Node) value {
	switch n.Op {
	case mir.Nil:
		return null
	case mir.Const:
		if n.Int == 0 {
			return no
		}
		return yes
	case mir.Global:
		return value{m.cell(slot{name: n.Name})}
	case mir.Alloc:
		return value{m.make(object{kind: cellKind})}
	case mir.FieldAddr:
		return m.field(f.value(n.Args[0]), n.Name)
	case mir.Load:
		return m.load(f, n)
	case mir.MakeChan:
		return m.makeChannel(f.at(n))
	case mir.Closure:
		return m.closure(f, n)
	case mir.Box:
		return m.box(n, f.value(n.Args[0]))
	case mir.Narrow:
		return m.narrow(f.value(n.Args[0]))
	case mir.Result:
		if tuple := f.tuples[n.Args[0]]; int(n.Int) < len(tuple) {
			return tuple[n.Int]
		}
	}
	return unknown
}

func (m *interpreter) closure(f *frame, n *mir.Node) value {
	fn := object{kind: funcKind, name: n.Name, node: n, outer: f}
	if len(n.Args) > 0 {
		fn.inner = f.value(n.Args[0])
	}
	if literal := m.g.Func(n.Name); literal != nil && literal.Parent != nil {
		fn.servers = m.captured(f, literal)
	}
	return value{m.make(fn)}
}

// box remembers the type of an environment or of one of the user's values, for the methods that an interface calls.
func (m *interpreter) box(n *mir.Node, content value) value {
	if model.IsDecorator(n.Name) {
		return value{m.make(object{kind: libraryKind, name: n.Name})}
	}
	if !model.IsEnvironment(n.Name) && (n.Name == "" || !m.g.Owns(n.Name)) {
		return content
	}
	return value{m.make(object{kind: boxKind, name: n.Name, node: n, inner: content})}
}

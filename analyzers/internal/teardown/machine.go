package teardown

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
)

const (
	// maxCalls bounds how often one call runs in one test, which keeps a rehearsal linear. Past it
	// the rehearsal gives no verdict on the environments that are up.
	maxCalls = 64
	// maxRecursion is how often a function may be under way at once.
	maxRecursion = 3
)

// A machine rehearses one unit.
type machine struct {
	*Story
	g        *flow.Graph
	relevant map[*flow.Func]bool
	methods  map[kube.Symbol][]*flow.Func // the relevant ones, by type
	state    *state
	mode     mode
	scope    *Scope
	cells    map[slot]*thing
	lastID   int
	phase    int // changes whenever a test or spec begins or ends

	calls      map[*flow.Node]int
	active     map[*flow.Func]int
	top        *frame
	parked     *state // paths of this goroutine or test that never return
	final      *state // paths that ended the process
	stuckAt    *Trace
	unused     map[*flow.Node]bool
	testsRan   bool
	unawaited  []*Run
	onceCalled map[*flow.Node]bool
	suite      suite
}

// A mode says how far the code under way can be trusted to run, and to run now.
type mode struct {
	maybe   bool // unseen code may call it: it can cancel, but starts nothing and is not judged
	async   bool // it is a goroutine's
	grouped bool // and a group waits for that
	behind  *Run // it runs only once this has ended
	skipped bool // it is deferred past an exit
}

// A frame is one call of a function.
type frame struct {
	fn      *flow.Func
	outer   *frame // of the function around a literal
	caller  *frame
	trace   *Trace
	defers  int // the cell that lists them
	values  map[*flow.Node]value
	tuples  map[*flow.Node][]value
	results []value
}

func (m *machine) newID() int {
	m.lastID++
	return m.lastID
}

func (m *machine) make(t thing) *thing {
	t.id = m.newID()
	return &t
}

func (m *machine) set(cell int, v value) {
	if m.state != nil {
		m.state = m.state.set(cell, v)
	}
}

func (m *machine) add(cell int, v value) { m.set(cell, m.state.get(cell).union(v)) }

// in runs code in another mode.
func (m *machine) in(changed mode, code func()) {
	previous := m.mode
	m.mode = changed
	code()
	m.mode = previous
}

// perhaps runs code that may or may not run.
func (m *machine) perhaps(code func()) {
	before, parked, changed := m.state, m.parked, m.mode
	changed.maybe = true
	m.in(changed, code)
	m.state, m.parked = before.join(m.state), parked
}

// lose gives up on the environments started so far.
func (m *machine) lose() {
	for _, t := range m.state.get(upCell) {
		t.env.unsure = true
	}
}

func (f *frame) value(n *flow.Node) value {
	for n != nil && f != nil && f.fn != n.Func() {
		f = f.outer
	}
	if n == nil || f == nil || f.values[n] == nil {
		return unknown
	}
	return f.values[n]
}

func (f *frame) at(n *flow.Node) *Trace { return &Trace{Node: n, Up: f.trace, frame: f} }

// enter runs a function, and then its deferred calls.
func (m *machine) enter(fn *flow.Func, outer *frame, args []value, at *Trace) []value {
	if m.state == nil || m.active[fn] >= maxRecursion {
		return nil
	}
	if fn.Parent == nil {
		outer = nil
	}
	f := &frame{
		fn: fn, outer: outer, caller: m.top, trace: at, defers: m.newID(),
		values: map[*flow.Node]value{}, tuples: map[*flow.Node][]value{},
	}
	for i, arg := range args {
		if param := fn.Param(i); param != nil {
			m.bind(f, param, arg)
		} else {
			m.escape(arg)
		}
	}
	m.top = f
	m.active[fn]++
	m.state = (&walk{machine: m, frame: f}).blocks()
	m.unwind(f.defers)
	m.active[fn]--
	m.top = f.caller
	return f.results
}

// later registers an action in a list of defers or cleanups.
func (m *machine) later(list int, action func()) {
	if m.mode.maybe {
		certain := action
		action = func() { m.perhaps(certain) }
	}
	m.add(list, value{m.make(thing{kind: actionThing, action: action})})
}

// unwind runs a list of actions, the last registered first, also those registered meanwhile.
func (m *machine) unwind(list int) {
	for actions := m.state.get(list); len(actions) > 0; actions = m.state.get(list) {
		m.set(list, actions[:len(actions)-1])
		last := actions[len(actions)-1]
		if list == m.scope.cleanups {
			m.scope.running = last.id
		}
		last.action()
	}
}

// A walk runs the blocks of one frame once each, in order, joining the states of their edges.
type walk struct {
	*machine
	*frame
	incoming map[*flow.Block][]edge
	failures []edge // edges out of loops that only an error takes
}

type edge struct {
	from, to *flow.Block
	state    *state
}

// blocks returns the state in which the function returns.
func (w *walk) blocks() (returned *state) {
	w.incoming = map[*flow.Block][]edge{w.fn.Blocks[0]: {{state: w.state}}}
	for _, block := range w.fn.Blocks {
		edges := w.incoming[block]
		delete(w.incoming, block)
		w.state = nil
		for _, e := range edges {
			w.state = w.state.join(e.state)
			w.phis(e.from, block)
		}
		for _, n := range block.Nodes {
			if w.state == nil {
				break
			}
			if w.execute(w.frame, n); n.Op == flow.Return {
				returned = returned.join(w.state)
			}
		}
		if w.state != nil {
			w.leave(block)
		}
	}
	return returned
}

func (w *walk) phis(from, to *flow.Block) {
	for _, n := range to.Nodes {
		if n.Op == flow.Phi {
			w.values[n] = w.values[n].union(w.value(n.Args[slices.Index(to.Preds, from)]))
		}
	}
}

func (w *walk) leave(block *flow.Block) {
	for i, succ := range block.Succs {
		e := edge{block, succ, w.state}
		switch {
		case block.OnError && i == 0:
			if block.InLoop {
				w.failures = append(w.failures, e)
			}
		case !w.canTake(block, i):
		case succ.Index > block.Index:
			w.incoming[succ] = append(w.incoming[succ], e)
		default:
			w.repeat(e)
		}
	}
}

func (w *walk) canTake(block *flow.Block, succ int) bool {
	cond := w.value(block.Cond)
	switch {
	case cond.is(no), cond.is(null):
		return succ == 1
	case cond.is(yes), !cond.has(unknownThing) && !cond.has(flagThing) && !cond.has(libraryThing):
		return succ == 0
	}
	return true
}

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
		w.parked = w.parked.join(back.state)
	}
}

// execute runs one node.
func (m *machine) execute(f *frame, n *flow.Node) {
	switch n.Op {
	case flow.Call, flow.Go, flow.Defer:
		m.callNode(f, n)
	case flow.Store:
		m.store(f, n)
	case flow.Return:
		f.results = append(f.results, make([]value, len(n.Args)-len(f.results))...)
		for i, result := range n.Args {
			f.results[i] = f.results[i].union(f.value(result))
		}
	case flow.Receive:
		m.receive(f, n)
	case flow.Send:
		m.close(f.value(n.Args[0]), f.at(n))
	case flow.Escape:
		m.escape(f.value(n.Args[0]))
	case flow.Param, flow.Phi, flow.Unknown, flow.Loop:
	default:
		m.bind(f, n, m.evaluate(f, n))
	}
}

func (m *machine) evaluate(f *frame, n *flow.Node) value {
	switch n.Op {
	case flow.Nil:
		return null
	case flow.Const:
		if n.Int == 0 {
			return no
		}
		return yes
	case flow.Global:
		return value{m.cell(slot{name: n.Name})}
	case flow.Alloc:
		return value{m.make(thing{kind: cellThing})}
	case flow.FieldAddr:
		return m.field(f.value(n.Args[0]), n.Name)
	case flow.Load:
		return m.load(f, n)
	case flow.MakeChan:
		return m.makeChannel(f.at(n))
	case flow.Closure:
		return m.closure(f, n)
	case flow.Box:
		return m.box(n.Name, f.value(n.Args[0]))
	case flow.Narrow:
		return m.narrow(f.value(n.Args[0]))
	case flow.Result:
		if tuple := f.tuples[n.Args[0]]; int(n.Int) < len(tuple) {
			return tuple[n.Int]
		}
	}
	return unknown
}

func (m *machine) closure(f *frame, n *flow.Node) value {
	fn := thing{kind: funcThing, name: n.Name, node: n, outer: f}
	if len(n.Args) > 0 {
		fn.inner = f.value(n.Args[0])
	}
	return value{m.make(fn)}
}

// box remembers the type of an environment or of one of the user's values, for the methods that an interface calls.
func (m *machine) box(concrete kube.Symbol, content value) value {
	if concrete != kube.Environment && (concrete == "" || !m.g.Owns(concrete)) {
		return content
	}
	return value{m.make(thing{kind: boxThing, name: concrete, inner: content})}
}

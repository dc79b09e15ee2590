package testexec

import (
	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// An interpreter executes one unit.
type interpreter struct {
	*Timeline
	pass    *analysis.Pass
	g       *callgraph.Graph
	roles   map[*mir.Func]role
	methods map[model.Symbol][]*mir.Func // those in the slice, by type
	state   *state
	mode    mode
	scope   *Scope
	cells   map[slot]*object
	lastID  int
	phase   int // changes whenever a test or spec begins or ends

	calls      int // of the test under way
	active     map[callContext]int
	guess      guess
	current    *mir.Node
	entered    map[*mir.Func]bool
	pruned     map[*mir.Block]bool // ruled out by a condition, each time so far
	testify    *object             // the suite under way
	top        *frame
	blocked    *state // paths of this goroutine or test that never return
	final      *state // paths that ended the process
	stuckAt    *Trace
	unused     map[*mir.Node]bool
	testsRan   bool
	unawaited  []*Run
	onceCalled map[*mir.Node]bool
	suite      suite
}

// A mode says how far the code under way can be trusted to run, and to run now.
type mode struct {
	may     bool // unseen code may call it: it can cancel, but starts nothing and is given no verdict
	async   bool // it is a goroutine's
	grouped bool // and a group waits for that
	behind  *Run // it runs only once this has ended
	skipped bool // it is deferred past an exit
}

// A frame is one call of a function.
type frame struct {
	fn      *mir.Func
	outer   *frame // of the function around a literal
	caller  *frame
	trace   *Trace
	defers  int // the cell that lists them
	values  map[*mir.Node]value
	tuples  map[*mir.Node][]value
	results []value
}

func (m *interpreter) newID() int {
	m.lastID++
	return m.lastID
}

func (m *interpreter) make(t object) *object {
	t.id = m.newID()
	return &t
}

func (m *interpreter) set(cell int, v value) {
	if m.state != nil {
		m.state = m.state.set(cell, v)
	}
}

func (m *interpreter) add(cell int, v value) { m.set(cell, m.state.get(cell).union(v)) }

// in runs code in another mode.
func (m *interpreter) in(changed mode, code func()) {
	previous := m.mode
	m.mode = changed
	code()
	m.mode = previous
}

// mayRun runs code that may or may not run.
func (m *interpreter) mayRun(code func()) {
	before, blocked, changed := m.state, m.blocked, m.mode
	if changed.may = true; !m.mode.may {
		m.guess = guess{m.newID(), map[callContext]int{}}
	}
	m.in(changed, code)
	m.state, m.blocked = before.join(m.state), blocked
}

// markUnknown gives up on the environments that are up.
func (m *interpreter) markUnknown(why string) {
	for _, o := range m.state.get(upCell) {
		o.env.markUnknown(why + m.where())
	}
}

// where names the place of the node under way, as the end of a reason.
func (m *interpreter) where() string {
	if m.current == nil || m.current.Where() == "" {
		return ""
	}
	return ", at " + m.current.Where()
}

func (f *frame) value(n *mir.Node) value {
	for n != nil && f != nil && f.fn != n.Func() {
		f = f.outer
	}
	if n == nil || f == nil || f.values[n] == nil {
		return unknown
	}
	return f.values[n]
}

func (f *frame) at(n *mir.Node) *Trace { return &Trace{Node: n, Up: f.trace, frame: f} }

// enter runs a function, and then its deferred calls.
func (m *interpreter) enter(fn *mir.Func, outer *frame, args []value, at *Trace) []value {
	if m.state == nil || !m.withinBudget(fn) {
		return nil
	}
	if fn.Parent == nil {
		outer = nil
	}
	f := &frame{
		fn: fn, outer: outer, caller: m.top, trace: at, defers: m.newID(),
		values: map[*mir.Node]value{}, tuples: map[*mir.Node][]value{},
	}
	for i, arg := range args {
		if param := fn.Param(i); param != nil {
			m.bind(f, param, arg)
		} else {
			m.escape(arg)
		}
	}
	m.top, m.entered[fn] = f, true
	m.state = (&walk{interpreter: m, frame: f}).blocks()
	m.unwind(f.defers)
	m.top = f.caller
	return f.results
}

// register puts an action in a list of defers or cleanups.
func (m *interpreter) register(list int, action func()) {
	if m.mode.may {
		certain := action
		action = func() { m.mayRun(certain) }
	}
	m.add(list, value{m.make(object{kind: actionKind, action: action})})
}

// unwind runs a list of actions, the last registered first, also those registered meanwhile.
func (m *interpreter) unwind(list int) {
	for actions := m.state.get(list); len(actions) > 0; actions = m.state.get(list) {
		m.set(list, actions[:len(actions)-1])
		last := actions[len(actions)-1]
		if list == m.scope.cleanups {
			m.scope.running = last.id
		}
		last.action()
	}
}

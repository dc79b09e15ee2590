package testexec

import (
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

const (
	// maxCalls bounds how often one call runs in one test, which keeps an execution linear. Past it
	// the execution gives no verdict on the environments that are up.
	maxCalls = 64
	// maxRecursion is how often a function may be under way at once.
	maxRecursion = 3
	// maxGuesses bounds, in the same way, the calls in one test of code that only may run.
	maxGuesses = 1000
)

// An interpreter executes one unit.
type interpreter struct {
	*Timeline
	g        *callgraph.Graph
	relevant map[*mir.Func]bool
	methods  map[model.Symbol][]*mir.Func // the relevant ones, by type
	state    *state
	mode     mode
	scope    *Scope
	cells    map[slot]*object
	lastID   int
	phase    int // changes whenever a test or spec begins or ends

	calls      map[*mir.Node]int
	active     map[*mir.Func]int
	guesses    int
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
	may     bool // unseen code may call it: it can cancel, but starts nothing and is not judged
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
	changed.may = true
	m.in(changed, code)
	m.state, m.blocked = before.join(m.state), blocked
}

// resetBudget gives the next test or spec its own allowance of calls.
func (m *interpreter) resetBudget() { m.calls, m.guesses = map[*mir.Node]int{}, 0 }

// markUnknown gives up on the environments started so far.
func (m *interpreter) markUnknown() {
	for _, t := range m.state.get(upCell) {
		t.env.unknown = true
	}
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
	if m.state == nil || m.active[fn] >= maxRecursion {
		return nil
	}
	if m.mode.may {
		if m.guesses++; m.guesses > maxGuesses {
			m.markUnknown()
			return nil
		}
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
	m.top = f
	m.active[fn]++
	m.state = (&walk{interpreter: m, frame: f}).blocks()
	m.unwind(f.defers)
	m.active[fn]--
	m.top = f.caller
	return f.results
}

// register registers an action in a list of defers or cleanups.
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

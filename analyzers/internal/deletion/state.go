package deletion

import (
	"container/heap"
	"slices"
)

// A state is all that decides what happens from one instruction on.
type state struct {
	Site
	live    []*value // the registers that can still matter, in their order
	defers  *value   // a tuple of the frame's deferred calls, each a tuple of its pc and its arguments
	callers *value   // a tuple of the caller's live registers, its defers and its callers
	heap    memory
	progress
}

// progress is what a pass has done so far that cannot be read off its memory.
type progress struct {
	subject *value // a tuple of the subject's object and the client that read it
	stored  *value // a tuple of the subject's edits that the API server has
	remade  bool   // it has created or changed something, for a deleting subject that it no longer holds
}

type pending struct {
	state
	from  *Step
	begun bool
}

// A meeting holds the states that have reached one place having done the same.
type meeting struct {
	exact   []*pending
	widened *pending
}

type meetingKey struct {
	Site
	progress
	edits *value
}

// maxExact bounds the states that are kept apart at one place. Further ones are joined, and a
// branch on a value that they differ in is unsure.
const maxExact = 8

// goTo continues the path at an instruction of the current frame, unless that has been done before.
func (m *machine) goTo(pc int32, by Way) {
	s := state{Site: Site{m.Frame, pc}, live: m.spare.live[:0], heap: m.spare.heap[:0], defers: m.defers, callers: m.callers, progress: m.progress}
	for r := range m.Frame.Func.Live(pc) {
		s.live = append(s.live, m.regs[r])
	}
	at := meetingKey{s.Site, s.progress, m.collect(&s)}
	m.spare = s
	met := m.meetings[at]
	if met == nil {
		met = &meeting{}
		m.meetings[at] = met
	}
	var step *Step
	switch i := slices.IndexFunc(met.exact, func(p *pending) bool { return p.holdsSame(&s) }); {
	case i >= 0:
		step = met.exact[i].from
	case len(met.exact) < maxExact:
		met.exact = append(met.exact, m.enqueue(s))
		step = met.exact[len(met.exact)-1].from
	default:
		step = m.widen(met, s)
	}
	m.last.Next = append(m.last.Next, Edge{step, by})
}

func (s *state) holdsSame(other *state) bool {
	return s.defers == other.defers && s.callers == other.callers && slices.Equal(s.live, other.live) && slices.Equal(s.heap, other.heap)
}

// collect gives a state the cells that it can still reach, and returns the list of the edits there.
func (m *machine) collect(s *state) *value {
	var edits []*value
	m.reached = append(m.reached[:0], make([]bool, len(m.heap))...)
	reached := m.reached
	var visit func(v *value)
	visit = func(v *value) {
		if v == nil {
			return
		}
		for _, ref := range v.refs {
			if ref.kind == edit {
				edits = append(edits, ref)
			} else if i, ok := m.heap.find(ref.n); ok && !reached[i] {
				reached[i] = true
				visit(m.heap[i].held)
			}
		}
	}
	for _, v := range s.live {
		visit(v)
	}
	visit(s.defers)
	visit(s.callers)
	for i, c := range m.heap {
		if reached[i] {
			s.heap = append(s.heap, c)
		}
	}
	if edits == nil {
		return nil
	}
	return m.listOf(edits...)
}

func (m *machine) liveAt(pc int32) []*value {
	var live []*value
	for r := range m.Frame.Func.Live(pc) {
		live = append(live, m.regs[r])
	}
	return live
}

func (m *machine) enqueue(s state) *pending {
	s.live, s.heap = slices.Clone(s.live), slices.Clone(s.heap)
	p := &pending{state: s, from: m.newStep(Step{Kind: Passes, Site: s.Site})}
	heap.Push(&m.queue, p)
	return p
}

func (m *machine) widen(met *meeting, s state) *Step {
	if met.widened != nil {
		old := met.widened.state
		s.live, s.defers, s.callers = m.joinAll(old.live, s.live), m.join(old.defers, s.defers), m.join(old.callers, s.callers)
		for _, c := range old.heap {
			if i, ok := s.heap.find(c.id); ok {
				s.heap[i].held = m.join(c.held, s.heap[i].held)
			} else {
				s.heap = slices.Insert(s.heap, i, c)
			}
		}
		if !met.widened.begun {
			met.widened.state, m.spare = s, state{}
		}
		if !met.widened.begun || s.holdsSame(&old) {
			return met.widened.from
		}
	}
	met.widened = m.enqueue(s)
	return met.widened.from
}

func (m *machine) joinAll(some, others []*value) []*value {
	joined := make([]*value, max(len(some), len(others)))
	for i := range joined {
		if joined[i] = m.unsure; i < len(some) && i < len(others) {
			joined[i] = m.join(some[i], others[i])
		}
	}
	return joined
}

func (m *machine) join(a, b *value) *value {
	switch {
	case a == b:
		return a
	case a.is(tuple) && b.is(tuple):
		return m.of(tuple, m.joinAll(a.parts, b.parts)...)
	case a.is(record) && b.is(record) && a.flags == b.flags:
		return m.make(a.shape, m.joinAll(a.parts, b.parts)...)
	case a.is(object) && b.is(object) && a.text == b.text && a.has(isSubject) == b.has(isSubject) && slices.Equal(a.parts, b.parts):
		return m.flagged(a, b.flags&^isEmpty, ^b.flags&isEmpty)
	}
	for _, lost := range []*value{a, b} {
		m.reach(func(_, v *value) {
			if v.is(edit) {
				m.edits[v.n].Lost = true
			}
		}, lost)
	}
	return m.unsure
}

// resume loads a state into the machine.
func (m *machine) resume(p *pending) {
	p.begun = true
	m.Site, m.defers, m.callers, m.progress, m.last = p.Site, p.defers, p.callers, p.progress, p.from
	m.heap = append(m.heap[:0], p.heap...)
	m.restore(p.PC, p.live)
}

func (m *machine) restore(pc int32, live []*value) {
	if need := int(m.Frame.Func.Regs) + 1; len(m.regs) < need {
		m.regs = make([]*value, need)
	}
	for r := range m.Frame.Func.Live(pc) {
		m.regs[r], live = live[0], live[1:]
	}
}

// fork runs one of an instruction's outcomes, and leaves the machine as it was for the next.
func (m *machine) fork(by Way, outcome func()) {
	cells, progress, last, at, defers, callers := slices.Clone(m.heap), m.progress, m.last, m.Site, m.defers, m.callers
	m.last = m.newStep(Step{Kind: Forks, Site: m.Site})
	last.Next = append(last.Next, Edge{m.last, by})
	outcome()
	m.heap, m.progress, m.last, m.Site, m.defers, m.callers = cells, progress, last, at, defers, callers
}

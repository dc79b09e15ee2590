package deletion

import (
	"encoding/binary"
	"slices"
)

// A state is all that decides what happens from one instruction on.
type state struct {
	Site
	live    []*value // the registers that can still matter, in their order
	defers  *value   // a tuple of the frame's deferred calls, each a tuple of its pc and its arguments
	callers *value   // a tuple of the caller's live registers, its defers and its callers
	heap    heap
	progress
}

// progress is what a pass has done so far that cannot be read off its memory.
type progress struct {
	subject *value // a tuple of the subject's object and the client that read it
	stored  *value // a tuple of the subject's edits that the API server has
	remade  bool   // it has created something, for a deleting subject that it no longer holds
}

type pending struct {
	state
	from *Step
}

// A meeting holds the states that have reached one place having done the same.
type meeting struct {
	exact   map[string]*Step
	widened *pending
}

type meetingKey struct {
	Site
	progress
	edits *value
}

// maxExact bounds the states that are kept apart at one place. Further ones are joined, and a
// branch on a value that they differ in is unsure.
const maxExact = 12

// goTo continues the path at an instruction of the current frame, unless that has been done before.
func (m *machine) goTo(pc int32, by Way) {
	s := state{Site: Site{m.Frame, pc}, live: m.liveAt(pc), defers: m.defers, callers: m.callers, progress: m.progress}
	var edits []*value
	var cells []int64
	m.reach(func(_, v *value) {
		if v.is(edit) {
			edits = append(edits, v)
		} else if v.is(pointer) {
			cells = append(cells, v.n)
		}
	}, append(s.live[:len(s.live):len(s.live)], s.defers, s.callers)...)
	identity := appendIDs(appendIDs(m.scratch[:0], s.live), []*value{s.defers, s.callers})
	for _, c := range m.heap {
		if slices.Contains(cells, c.id) {
			s.heap = append(s.heap, c)
			identity = appendIDs(binary.AppendVarint(identity, c.id), []*value{c.held})
		}
	}
	m.scratch = identity
	at := meetingKey{s.Site, s.progress, m.listOf(edits...)}
	met := m.meetings[at]
	if met == nil {
		met = &meeting{exact: map[string]*Step{}}
		m.meetings[at] = met
	}
	step := met.exact[string(identity)]
	switch {
	case step != nil:
	case len(met.exact) < maxExact:
		step = m.enqueue(s)
		met.exact[string(identity)] = step
	default:
		step = m.widen(met, s)
	}
	m.last.Next = append(m.last.Next, Edge{step, by})
}

func (m *machine) liveAt(pc int32) []*value {
	var live []*value
	for r := range m.Frame.Func.Live(pc) {
		live = append(live, m.regs[r])
	}
	return live
}

func (m *machine) enqueue(s state) *Step {
	step := m.newStep(Step{Kind: Passes, Site: s.Site})
	m.queue = append(m.queue, pending{s, step})
	return step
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
		if slices.Equal(s.live, old.live) && s.defers == old.defers && s.callers == old.callers && slices.Equal(s.heap, old.heap) {
			return met.widened.from
		}
	}
	met.widened = &pending{s, m.enqueue(s)}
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
func (m *machine) resume(p pending) {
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
	heap, progress, last, at, defers, callers := slices.Clone(m.heap), m.progress, m.last, m.Site, m.defers, m.callers
	m.last = m.newStep(Step{Kind: Forks, Site: m.Site})
	last.Next = append(last.Next, Edge{m.last, by})
	outcome()
	m.heap, m.progress, m.last, m.Site, m.defers, m.callers = heap, progress, last, at, defers, callers
}

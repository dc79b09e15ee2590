package deletion

import (
	"cmp"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flatir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

type cell struct {
	id   int64
	held *value
}

// A memory is sorted by cell.
type memory []cell

func (h memory) find(id int64) (int, bool) {
	return slices.BinarySearchFunc(h, id, func(c cell, id int64) int { return cmp.Compare(c.id, id) })
}

// allocate puts a value in the cell of the current instruction. part tells its results apart.
func (m *machine) allocate(part int, held *value, flags flags) *value {
	at := allocation{m.Site, part}
	if m.cells[at] == 0 {
		m.cells[at] = int64(len(m.cells) + 1)
	}
	p := m.make(shape{kind: pointer, flags: flags, n: m.cells[at]})
	m.put(p, held)
	return p
}

type allocation struct {
	Site
	part int
}

func (m *machine) load(p *value) *value {
	switch {
	case p.is(member):
		return m.member(p.part(0), m.objectAt(p.part(0)), flatir.Member(p.n))
	case p.is(zero, unsure, timestamp, key, finalizerName, lastKnown):
		return p
	case p.is(element):
		return p.part(0)
	case !p.is(pointer):
		return nil
	}
	var v *value
	if i, ok := m.heap.find(p.n); ok {
		v = m.heap[i].held
	}
	for _, field := range p.text {
		v = m.fieldOf(v, int(field))
	}
	return v
}

// fieldOf returns a field by its number alone.
func (m *machine) fieldOf(v *value, i int) *value {
	if v.is(tombstone) {
		return m.unwrap()
	}
	return m.field(v, i)
}

// maxDepth bounds the nesting of values, which a loop could otherwise deepen for ever.
const maxDepth = 8

func (m *machine) put(p, v *value) {
	if v != nil && v.depth > maxDepth {
		m.escape(v)
		v = m.unsure
	}
	i, ok := m.heap.find(p.n)
	if !ok {
		m.heap = slices.Insert(m.heap, i, cell{id: p.n})
	}
	m.heap[i].held = m.replace(m.heap[i].held, []rune(p.text), v)
}

func (m *machine) replace(whole *value, path []rune, v *value) *value {
	if len(path) == 0 {
		return v
	}
	return m.withField(whole, int(path[0]), m.replace(m.field(whole, int(path[0])), path[1:], v))
}

func (m *machine) store(p, v *value) {
	switch old := m.objectAt(p); {
	case !p.is(pointer):
		m.escape(v)
		m.note(Step{Kind: Changes})
	case old != nil && v.is(object) && (v.text == old.text || old.text == string(model.ObjectMeta)):
		m.put(p, m.make(shape{kind: object, flags: v.flags | old.flags&isShared, text: old.text}, v.parts...))
	case old != nil:
		m.escape(v)
		flags := old.flags & isShared
		if !v.is(zero, record) {
			flags |= isFound | isShared
		}
		m.put(p, m.make(shape{kind: object, flags: flags, text: old.text}))
	case p.has(isOutside):
		m.escape(v)
		m.note(Step{Kind: Changes})
		m.put(p, v)
	default:
		m.put(p, v)
	}
}

// fieldAddr returns the address of a field. The parts of a key and of a timestamp stand for themselves.
func (m *machine) fieldAddr(p *value, instr *flatir.Instr) *value {
	if p.is(unasserted) {
		m.note(Step{Kind: Panics})
	}
	held := m.load(p)
	switch {
	case held.is(key, timestamp, lastKnown):
		return m.selectField(held, instr)
	case p.is(zero, unsure):
		return p
	case p.is(element):
		return m.of(element, m.selectField(held, instr))
	case !p.is(pointer):
		return m.lostMember(instr)
	case held.is(object) && instr.Field == flatir.Embedded:
		return p
	case held.is(object) && instr.Field == flatir.OtherMember:
		return nil
	case held.is(object):
		return m.make(shape{kind: member, n: int64(instr.Field)}, p)
	}
	inner := m.make(shape{kind: pointer, flags: p.flags &^ isFound, n: p.n, text: p.text + string(instr.N)})
	if held := m.field(held, int(instr.N)); instr.Name != "" && !held.is(object) {
		m.put(inner, m.newObject(instr.Name, !held.is(zero, record)))
	}
	return inner
}

// selectField returns a field of a value.
func (m *machine) selectField(v *value, instr *flatir.Instr) *value {
	switch {
	case v.is(object, key, timestamp) && instr.Field == flatir.Embedded, v.is(lastKnown):
		return v
	case v.is(key) && instr.Field != flatir.OtherMember:
		return m.make(shape{kind: key, n: int64(instr.Field)})
	case v.is(object):
		return m.member(nil, v, instr.Field)
	case v == nil:
		return m.lostMember(instr)
	}
	return m.fieldOf(v, int(instr.N))
}

// lostMember returns a field of an object that is not followed, and so may be the subject.
func (m *machine) lostMember(instr *flatir.Instr) *value {
	if instr.Field == flatir.Timestamp {
		return m.unsure
	}
	return nil
}

func (m *machine) indexAddr(v, index *value) *value {
	switch {
	case v.is(table) && index.is(zero, number) && index.n >= 0:
		return m.of(element, v.part(int(index.n)))
	case v.is(items):
		return v.part(0) // a list stands for its elements too
	case v.is(finalizers):
		return m.of(finalizerName, v.part(0))
	case v.is(list) && v.part(0).is(failure):
		return m.of(element, v.part(0))
	case v.is(list, table):
		m.escape(v)
	}
	return m.derived(v)
}

// reach visits a value, its parts, and what they point to, with the address that each is at, if any.
func (m *machine) reach(visit func(at, v *value), roots ...*value) {
	var seen []*value
	var walk func(at, v *value)
	walk = func(at, v *value) {
		if v == nil {
			return
		}
		visit(at, v)
		for _, part := range v.parts {
			walk(nil, part)
		}
		if v.is(pointer) && !slices.Contains(seen, v) {
			seen = append(seen, v)
			if i, ok := m.heap.find(v.n); ok {
				held := m.heap[i].held
				for _, field := range v.text {
					held = m.field(held, int(field))
				}
				walk(v, held)
			}
		}
	}
	for _, root := range roots {
		walk(nil, root)
	}
}

// reaches reports whether one of the values leads to one that matches.
func (m *machine) reaches(matches func(*value) bool, roots ...*value) (found bool) {
	m.reach(func(_, v *value) { found = found || matches(v) }, roots...)
	return found
}

// escape notes that code out of view may keep the values, and store the objects among them.
func (m *machine) escape(roots ...*value) {
	m.reach(func(at, v *value) {
		switch {
		case v.is(edit):
			m.note(Step{Kind: HandsOn, Edits: []*Edit{m.edits[v.n]}})
		case v.is(tombstone):
			m.unwrap()
		case v.is(object) && at != nil && !v.has(isShared):
			m.put(at, m.flagged(v, isShared, 0))
		}
	}, roots...)
}

// forget makes anything of the flags, numbers and errors that a callee may assign.
func (m *machine) forget(anything *value, roots ...*value) {
	var blur func(v *value) *value
	blur = func(v *value) *value {
		switch {
		case v.is(record):
			return m.of(record, mapped(v.parts, blur)...)
		case v.is(object):
			return m.flagged(v, 0, isEmpty)
		case v.is(pointer, closure, box, key, client, patch, unsure):
			return v
		}
		return anything
	}
	m.reach(func(at, v *value) {
		if at != nil {
			m.put(at, blur(v))
		}
	}, roots...)
}

func mapped[T, U any](all []T, f func(T) U) []U {
	out := make([]U, len(all))
	for i, one := range all {
		out[i] = f(one)
	}
	return out
}

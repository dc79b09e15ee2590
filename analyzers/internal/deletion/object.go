package deletion

import (
	"cmp"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flatir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// An Edit is one change of an object's finalizers in memory.
type Edit struct {
	Site
	Kind    flatir.EditKind
	Name    string       // empty if it is not a constant
	Type    model.Symbol // of the object, if it is known
	Subject bool
	Read    bool // the object came from the API server
	ReadAt  Site // where an object of its type was last read
	Lost    bool // code out of view may store the object, or it was no longer followed
}

func (m *machine) newObject(name model.Symbol, found bool) *value {
	s := shape{kind: object, text: string(name), flags: isEmpty}
	if found {
		s.flags = isFound | isShared
	}
	return m.make(s)
}

// identify gives an object of unknown origin a cell, so that what is done to it can be followed. A client
// of unknown origin is none of those in fields.
func (m *machine) identify(v *value, t flatir.Type, part int) *value {
	if v == nil && t.Class == flatir.Client {
		return m.of(client)
	}
	if v != nil || t.Class != flatir.Object {
		return v
	}
	return m.allocate(part, m.newObject(t.Name, true), isFound)
}

// objectAt returns the API object that p points to, or nil.
func (m *machine) objectAt(p *value) *value {
	if p.is(pointer) {
		if i, ok := m.heap.find(p.n); ok && p.text == "" && !m.heap[i].held.is(object) {
			return nil
		}
		if v := m.load(p); v.is(object) {
			return v
		}
	}
	return nil
}

// mayBeSubject reports whether an object that is not known as the subject could be it.
func (m *machine) mayBeSubject(o *value) bool {
	if o == nil || o.has(isSubject|isTwin) {
		return true
	}
	return o.has(isFound) && (m.subject == nil || o.text == "" || m.subjectType() == "" || o.text == m.subjectType())
}

// testsOfSubject returns the traits of the tests that may be of the subject.
func (m *machine) testsOfSubject() flatir.Traits {
	if m.subject == nil || m.subjectType() == "" {
		return flatir.Tests
	}
	return flatir.TestsAny | flatir.TestsOf(model.Symbol(m.subjectType()))
}

func (m *machine) subjectType() string { return m.subject.part(0).text }

// member returns a member of the object o, which is at p if that is known.
func (m *machine) member(p, o *value, which flatir.Member) *value {
	switch {
	case which == flatir.Items && p != nil:
		return m.of(items, p)
	case which == flatir.Finalizers && o != nil:
		return m.of(finalizers, o)
	case !o.has(isSubject):
		if which == flatir.Timestamp && !o.has(isTwin) && m.mayBeSubject(o) {
			return m.unsure
		}
	case which == flatir.Timestamp:
		if m.note(Step{Kind: Tests}); m.scenario.Deleting {
			return m.of(timestamp)
		}
		return m.zero
	case which == flatir.Name, which == flatir.Namespace:
		return m.make(shape{kind: key, n: int64(which)})
	}
	return nil
}

// contains returns whether an object has a finalizer. A name that is not a constant stands for any.
func (m *machine) contains(o, name *value) *value {
	if !o.has(isSubject) {
		if o == nil || m.scenario.Deleting && !o.has(isTwin) && m.mayBeSubject(o) {
			return m.unsure
		}
		return nil
	}
	for _, made := range slices.Backward(o.parts) {
		switch e := m.edits[made.n]; {
		case e.Kind == flatir.Rewrites:
			return m.unsure
		case name.is(text) && e.Name == name.text, !name.is(text) && e.Name == "":
			return m.boolean(e.Kind == flatir.Adds)
		case !name.is(text) || e.Name == "":
			return nil
		}
	}
	if !m.scenario.Deleting || name.is(text) && (name.text == "foregroundDeletion" || name.text == "orphan") {
		return nil
	}
	return m.boolean(!m.scenario.Released)
}

// edit adds or removes a finalizer, and returns whether that changed the list.
func (m *machine) edit(kind flatir.EditKind, p, name, newList *value) *value {
	o := m.objectAt(p)
	if kind == flatir.Rewrites {
		m.escape(newList)
	}
	if o == nil {
		m.note(Step{Kind: LosesSight})
		return m.unsure
	}
	changes := m.contains(o, name)
	if kind == flatir.Adds {
		changes = m.not(changes)
	}
	// Two names that are no constants may differ, so a second removal is taken to be of another.
	if changes.is(zero) && (kind == flatir.Adds || name.is(text) || m.scenario.Released) && kind != flatir.Rewrites {
		return changes
	}
	e := Edit{Site: m.Site, Kind: kind, Type: model.Symbol(o.text), Subject: o.has(isSubject), Read: o.has(isRead), ReadAt: cmp.Or(m.reads[o.text], m.Site)}
	if name.is(text) {
		e.Name = name.text
	}
	i := slices.IndexFunc(m.edits, func(other *Edit) bool {
		return other.Site == e.Site && other.Name == e.Name && other.Subject == e.Subject
	})
	if i < 0 {
		i, m.edits = len(m.edits), append(m.edits, &e)
	}
	m.edits[i].Lost = m.edits[i].Lost || o.has(isShared)
	made := m.make(shape{kind: edit, n: int64(i)})
	m.put(p, m.make(o.shape, append(without(o.parts, made), made)...))
	m.note(Step{Kind: Edits, Edits: []*Edit{m.edits[i]}, Subject: e.Subject})
	if !e.Subject && m.mayBeSubject(o) && !o.has(isTwin) || kind == flatir.Rewrites && e.Subject {
		m.note(Step{Kind: LosesSight})
	}
	if changes.is(zero) {
		return nil
	}
	return changes
}

func without(all []*value, some ...*value) []*value {
	return slices.DeleteFunc(slices.Clone(all), func(v *value) bool { return slices.Contains(some, v) })
}

// unstored returns an object's edits that the API server does not have.
func (m *machine) unstored(o *value) []*value {
	if o == nil {
		return nil
	}
	return without(o.parts, m.stored.parts...)
}

func (m *machine) editsOf(made []*value) []*Edit {
	return mapped(made, func(v *value) *Edit { return m.edits[v.n] })
}

// reply overwrites an object with the API server's.
func (m *machine) reply(p *value, set flags) {
	o := m.objectAt(p)
	if o == nil {
		return
	}
	if !o.has(isRead) {
		m.reads[o.text] = m.Site
	}
	s := o.shape
	s.flags = s.flags&^isEmpty | isRead | set
	if s.flags&isSubject != 0 {
		m.put(p, m.make(s, m.stored.parts...))
	} else {
		m.put(p, m.make(s))
	}
}

// holdsSubject reports whether the pass has yet to store the removal of a deleting subject's finalizer.
func (m *machine) holdsSubject() bool {
	return m.scenario.Deleting && !m.scenario.Released &&
		!slices.ContainsFunc(m.editsOf(m.stored.parts), func(e *Edit) bool { return e.Kind == flatir.Removes })
}

package testexec

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

type kind uint8

const (
	unknownKind kind = iota
	flagKind         // nil, true or false
	cellKind         // a variable, field or struct
	contextKind      // a context, or a channel for receiving
	channelKind      // a channel that can be closed
	cancelKind
	funcKind
	boxKind     // a value in an interface
	testKind    // a *testing.T or the like
	libraryKind // anything else that a library made
	actionKind  // a deferred call or a cleanup
	runKind
	entryKind // a row of a Ginkgo table
)

// An object is one value or event of an execution. Its id is also the cell for what it holds, or for
// whether it has ended.
type object struct {
	id        int
	kind      kind
	name      model.Symbol // a function's, or a box's type
	node      *mir.Node    // a function's Closure, or the Box
	outer     *frame       // a literal's variables
	inner     value        // a method value's receiver, a box's content, a manager's BaseContext
	servers   value        // the environments that it was built from, or unknown
	life      *Lifetime
	scope     *Scope
	env       *Env
	run       *Run
	entry     *libraryCall // nil for a pending one
	action    func()
	storedIn  value // the variables and fields that have held a struct
	fields    value // of a struct
	nonNil    bool  // of what a library made
	escaped   bool
	escapedAt *mir.Node
	holders   []holder
}

// The ids that are the same in every execution.
const (
	liveCell = iota // holds yes unless the path is stuck in a start that never returns
	upCell          // the environments that were started and not stopped
	unknownID
	yesID
	noID
	nullID
	lastFixedID
)

var (
	unknown = value{{id: unknownID}}
	yes     = value{{id: yesID, kind: flagKind}}
	no      = value{{id: noID, kind: flagKind}}
	null    = value{{id: nullID, kind: flagKind}}
)

// A value is the objects that it may be, sorted by id.
type value []*object

func (v value) union(other value) value {
	switch {
	case len(v) == 0:
		return other
	case v.covers(other):
		return v
	case other.covers(v):
		return other
	}
	return valueOf(slices.Concat(v, other))
}

// valueOf takes over a list of objects in any order.
func valueOf(objects []*object) value {
	slices.SortFunc(objects, func(a, b *object) int { return a.id - b.id })
	return slices.Compact(objects)
}

// covers reports whether v may be all that other may be.
func (v value) covers(other value) bool {
	for _, t := range v {
		if len(other) > 0 && other[0] == t {
			other = other[1:]
		}
	}
	return len(other) == 0
}

func (v value) is(other value) bool { return slices.Equal(v, other) }

func (v value) has(k kind) bool {
	return slices.ContainsFunc(v, func(t *object) bool { return t.kind == k })
}

// unboxed returns the value without its interfaces.
func (v value) unboxed() value {
	if !v.has(boxKind) {
		return v
	}
	var plain []*object
	for _, t := range v {
		if t.kind == boxKind {
			plain = append(plain, t.inner...)
		} else {
			plain = append(plain, t)
		}
	}
	return valueOf(plain)
}

// A state maps cells to values. It is a tree that is never changed, so that a branch costs
// nothing and a join only what differs. A nil state is a path that has ended.
type state struct {
	held value
	kids [4]*state
}

func (s *state) get(cell int) value {
	for ; s != nil && cell != 0; cell /= 4 {
		s = s.kids[cell%4]
	}
	if s == nil {
		return nil
	}
	return s.held
}

func (s *state) set(cell int, v value) *state {
	var changed state
	if s != nil {
		changed = *s
	}
	if cell == 0 {
		changed.held = v
	} else {
		changed.kids[cell%4] = changed.kids[cell%4].set(cell/4, v)
	}
	return &changed
}

func (s *state) join(other *state) *state {
	switch {
	case s == nil:
		return other
	case other == nil || s == other:
		return s
	}
	joined := state{held: s.held.union(other.held)}
	for i := range joined.kids {
		joined.kids[i] = s.kids[i].join(other.kids[i])
	}
	// Keeping a side that has it all lets the next join stop here.
	for _, side := range [...]*state{s, other} {
		if joined.kids == side.kids && joined.held.is(side.held) {
			return side
		}
	}
	return &state{joined.held, joined.kids}
}

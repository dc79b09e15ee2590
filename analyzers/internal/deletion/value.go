package deletion

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// A value is what the machine knows of one. Values are interned, so equal ones are the same
// pointer. The nil value is anything at all, whether the subject is deleting or not.
type value struct {
	shape
	id    uint32
	parts []*value

	depth  int
	within uint64   // the set of its kind and those of its parts, at any depth
	refs   []*value // the pointers and edits among those
}

type shape struct {
	kind  kind
	flags flags
	n     int64
	text  string
}

type kind uint8

const (
	anything       kind = iota
	unsure              // it may depend on the scenario, in a way that was lost
	zero                // of any type
	truth               // true
	number              // n, which is not 0
	positive            // some number above 0
	text                // a string that is not empty
	failure             // an error; n is its cause, and text names a sentinel
	tuple               // parts
	record              // a struct with the fields parts; flags tell what the others hold
	list                // one that is not empty, and may hold parts
	table               // a list of functions or steps, which are exactly parts
	element             // the address of parts[0], which is in a list
	pointer             // into the cell n, by the field numbers in text
	member              // the address of the member n of the object at parts[0]
	closure             // the function text, bound to parts; n is 1 if that is its receiver
	box                 // parts[0], of the type text, in an interface
	client              // the one in the field text
	object              // an API object of the type text, with the edits parts
	edit                // the machine's edit number n
	items               // of the list at parts[0]
	patch               // of what differs from parts[0]
	timestamp           // a deletion timestamp that is set
	finalizers          // those of the object parts[0]
	finalizerCount      // their length
	finalizerName       // one of those of parts[0]
	key                 // the request, or the subject's key; with n, the member of it
	tombstone           // what an informer passes for an object that it saw go only by listing
	lastKnown           // any other object that an informer passes
	unasserted          // the nil that a failed assertion on a tombstone gives
)

type flags uint8

const (
	isSubject flags = 1 << iota // of an object
	isTwin                      // of an object: it has the subject's type and key, in another cluster
	isRead                      // of an object: it came from the API server
	isEmpty                     // of a list of objects
	isShared                    // of an object: code out of view may store it
	isFound                     // of an object, or a pointer to one: where it came from is not known
	isOutside                   // of a pointer: the cell outlives the pass
	isZeroed                    // of a record: the fields that it does not list are zero
)

// The causes of a failure.
const (
	anyCause   = iota
	notFound   // the API server has no such object
	otherCause // no test of errors is true of it
)

func (v *value) is(kinds ...kind) bool {
	own := anything
	if v != nil {
		own = v.kind
	}
	return slices.Contains(kinds, own)
}

// includes reports whether v, or a part of it at any depth, is of one of the kinds.
func (v *value) includes(kinds ...kind) bool {
	return v != nil && slices.ContainsFunc(kinds, func(k kind) bool { return v.within&(1<<k) != 0 })
}

func (v *value) has(some flags) bool { return v != nil && v.flags&some != 0 }

func (v *value) part(i int) *value {
	if v == nil || i >= len(v.parts) {
		return nil
	}
	return v.parts[i]
}

// holds reports whether v, or a part of it at any depth, matches.
func (v *value) holds(matches func(*value) bool) bool {
	return v != nil && (matches(v) || slices.ContainsFunc(v.parts, func(part *value) bool { return part.holds(matches) }))
}

// values interns them.
type values struct {
	known               map[string]*value
	key                 []byte
	zero, truth, unsure *value
}

func newValues() *values {
	vs := &values{known: map[string]*value{}}
	vs.zero, vs.truth, vs.unsure = vs.of(zero), vs.of(truth), vs.of(unsure)
	return vs
}

func (vs *values) make(s shape, parts ...*value) *value {
	vs.key = binary.AppendVarint(append(vs.key[:0], byte(s.kind), byte(s.flags)), s.n)
	vs.key = append(appendIDs(binary.AppendUvarint(vs.key, uint64(len(parts))), parts), s.text...)
	if v := vs.known[string(vs.key)]; v != nil {
		return v
	}
	v := &value{shape: s, id: uint32(len(vs.known) + 1), parts: slices.Clone(parts), depth: 1, within: 1 << s.kind}
	if v.is(pointer, edit) {
		v.refs = []*value{v}
	}
	for _, part := range parts {
		if part == nil {
			continue
		}
		v.depth, v.within = max(v.depth, part.depth+1), v.within|part.within
		for _, ref := range part.refs {
			if !slices.Contains(v.refs, ref) {
				v.refs = append(v.refs, ref)
			}
		}
	}
	vs.known[string(vs.key)] = v
	return v
}

func (vs *values) of(k kind, parts ...*value) *value { return vs.make(shape{kind: k}, parts...) }

func appendIDs(buffer []byte, parts []*value) []byte {
	for _, part := range parts {
		var id uint32
		if part != nil {
			id = part.id
		}
		buffer = binary.LittleEndian.AppendUint32(buffer, id)
	}
	return buffer
}

func (vs *values) boolean(b bool) *value {
	if b {
		return vs.truth
	}
	return vs.zero
}

func (vs *values) integer(n int64) *value {
	if n == 0 {
		return vs.zero
	}
	return vs.make(shape{kind: number, n: n})
}

func (vs *values) failure(cause int64) *value { return vs.make(shape{kind: failure, n: cause}) }

func (vs *values) flagged(v *value, set, unset flags) *value {
	s := v.shape
	s.flags = s.flags&^unset | set
	return vs.make(s, v.parts...)
}

// derived returns what is known of something computed from the operands. What is made of an error
// is unsure, since it may tell one failure from another.
func (vs *values) derived(operands ...*value) *value {
	if slices.ContainsFunc(operands, func(v *value) bool {
		return v.includes(unsure, failure, finalizers, finalizerName, tombstone)
	}) {
		return vs.unsure
	}
	return nil
}

// listOf returns a list with the elements, of which it keeps those that can matter.
func (vs *values) listOf(elements ...*value) *value {
	kept := slices.DeleteFunc(slices.Clone(elements), func(v *value) bool { return v.is(anything, zero, truth, number, positive, text, key) })
	slices.SortFunc(kept, func(a, b *value) int { return cmp.Compare(a.id, b.id) })
	return vs.of(list, slices.Compact(kept)...)
}

// maxTable bounds the tables whose order is kept.
const maxTable = 40

// literal returns a list with exactly these elements.
func (vs *values) literal(elements []*value) *value {
	switch {
	case len(elements) == 0:
		return vs.zero
	case len(elements) <= maxTable && !slices.ContainsFunc(elements, func(v *value) bool { return !v.includes(closure, box) }):
		return vs.of(table, elements...)
	}
	return vs.listOf(elements...)
}

// field returns a field of a struct's value.
func (vs *values) field(v *value, i int) *value {
	switch {
	case v.is(zero, unsure):
		return v
	case !v.is(record):
		return nil
	case i >= len(v.parts) && v.has(isZeroed):
		return vs.zero
	}
	return v.part(i)
}

// withField returns a struct's value with one field replaced.
func (vs *values) withField(v *value, i int, field *value) *value {
	s, size := shape{kind: record}, i+1
	if v.is(zero) || v.is(record) && v.has(isZeroed) {
		s.flags = isZeroed
	}
	if v.is(record) {
		size = max(size, len(v.parts))
	}
	fields := make([]*value, size)
	for j := range fields {
		fields[j] = vs.field(v, j)
	}
	fields[i] = field
	return vs.make(s, fields...)
}

// isZero reports whether a value is known to be the zero value of its type.
func isZero(v *value) bool {
	return v.is(zero, unasserted) || v.is(record) && v.has(isZeroed) && !slices.ContainsFunc(v.parts, func(part *value) bool { return !isZero(part) })
}

// isSet reports whether a value is known not to be.
func isSet(v *value) bool {
	switch {
	case v.is(record):
		return slices.ContainsFunc(v.parts, isSet)
	case v.is(pointer):
		return !v.has(isFound)
	}
	return v.is(truth, number, positive, text, failure, list, table, element, member, closure, box, patch, timestamp, tombstone, lastKnown)
}

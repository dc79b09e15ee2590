package deletion

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flatir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

func (m *machine) branch(instr *flatir.Instr, args []*value) {
	switch instr.Op {
	case flatir.Jump:
		for _, target := range instr.Targets {
			m.jump(target, Plainly)
		}
	case flatir.If:
		m.note(Step{Kind: Branches})
		for i, answer := range []*value{m.truth, m.zero} {
			if cond := args[0]; cond == answer || !cond.is(truth, zero) {
				if instr.Args[0] > 0 {
					m.regs[instr.Args[0]] = answer
				}
				m.jump(instr.Targets[i], wayOf(cond))
			}
		}
	default:
		m.note(Step{Kind: Branches})
		for i, label := range args[1:] {
			if int32(i) == instr.N {
				continue
			}
			if same := m.equal(args[0], label); !same.is(zero) {
				if m.jump(instr.Targets[i], wayOf(same)); same.is(truth) {
					return
				}
			}
		}
		if instr.N >= 0 {
			m.jump(instr.Targets[instr.N], wayOf(args[0]))
		}
	}
}

func wayOf(cond *value) Way {
	if cond.is(unsure) {
		return Unsurely
	}
	return Plainly
}

func (m *machine) jump(target flatir.Target, by Way) {
	before := mapped(target.Dst, m.get)
	for i, v := range mapped(target.Src, m.get) {
		m.regs[target.Dst[i]] = v
	}
	m.goTo(target.PC, by)
	for i, v := range before {
		m.regs[target.Dst[i]] = v
	}
}

// assert executes a type assertion or the test of a type switch.
func (m *machine) assert(instr *flatir.Instr, v *value) bool {
	if instr.Op == flatir.TypeSwitch {
		return m.switchType(instr, v)
	}
	holds, result := m.hasType(v, instr.Types[0]), m.unbox(v, instr.Types[0])
	if holds.is(zero) {
		if result = m.zero; v.is(tombstone) {
			m.note(Step{Kind: Rejects, Type: instr.Types[0].Name})
			result = m.of(unasserted)
		}
	}
	switch {
	case instr.N == 1:
		result = m.of(tuple, result, holds)
	case holds.is(zero):
		m.note(Step{Kind: Panics})
		return false
	}
	m.regs[instr.Dst] = m.identify(result, instr.Type, 0)
	return true
}

func (m *machine) switchType(instr *flatir.Instr, v *value) bool {
	take := func(index int, by Way) {
		results := []*value{m.integer(int64(index))}
		for _, t := range instr.Types {
			results = append(results, m.unbox(v, t))
		}
		m.regs[instr.Dst] = m.of(tuple, append(results, v)...)
		m.goTo(m.PC+1, by)
	}
	taken := false
	for i, t := range instr.Types {
		if holds := m.hasType(v, t); !holds.is(zero) {
			if take(i, wayOf(holds)); holds.is(truth) && !v.is(lastKnown) {
				return false
			}
			taken = true
		}
	}
	if v.is(tombstone) {
		rejected := Step{Kind: Rejects}
		if slices.ContainsFunc(instr.Types, func(t flatir.Type) bool { return t.Name == TombstonePointer }) {
			rejected.Type = TombstonePointer
		}
		m.note(rejected)
	}
	if !v.is(lastKnown) || !taken {
		take(-1, wayOf(v))
	}
	return false
}

// TombstonePointer is the Type of a step that Rejects a tombstone because it asks for a pointer to one.
const TombstonePointer = "*" + model.Tombstone

// hasType returns whether a value in an interface has a type. An informer's object has any that its handler expects.
func (m *machine) hasType(v *value, t flatir.Type) *value {
	switch held := m.objectAt(v); {
	case v.is(tombstone):
		return m.boolean(t.Name == model.Tombstone || t.Name == flatir.Anything)
	case v.is(lastKnown):
		return m.boolean(t.Name != model.Tombstone && t.Name != TombstonePointer)
	case t.Name == "" || t.Name == flatir.Anything:
		if held != nil && t.Class == flatir.Object {
			return m.truth
		}
	case v.is(box):
		return m.boolean(v.text == string(t.Name))
	case held != nil && held.text != "":
		return m.boolean(held.text == string(t.Name))
	}
	return m.derived(v)
}

func (m *machine) unbox(v *value, t flatir.Type) *value {
	if v.is(box) && t.Name != "" && t.Name != flatir.Anything {
		return v.part(0)
	}
	return v
}

// unwrap returns the object in a tombstone, or its key.
func (m *machine) unwrap() *value {
	m.note(Step{Kind: Unwraps})
	return m.of(lastKnown)
}

// deferCall adds the current call to the deferred ones, once however often a loop comes by.
func (m *machine) deferCall(args []*value) {
	at := m.integer(int64(m.PC))
	if slices.ContainsFunc(m.defers.parts, func(call *value) bool { return call.part(0) == at || !call.part(0).is(zero, number) }) {
		m.escape(args...)
		return
	}
	m.defers = m.of(tuple, append(slices.Clip(m.defers.parts), m.of(tuple, append([]*value{at}, args...)...))...)
}

// runDeferred runs the frame's last deferred call, and comes back for the one before it.
func (m *machine) runDeferred() bool {
	calls := m.defers.parts
	if len(calls) == 0 {
		return true
	}
	last, back := calls[len(calls)-1], m.PC
	m.defers = m.of(tuple, calls[:len(calls)-1]...)
	if !last.part(0).is(zero, number) { // joined states deferred different calls
		m.escape(m.liveAt(back)...)
		m.goTo(back, Unsurely)
		return false
	}
	m.PC = int32(last.part(0).n)
	if (call{m, &m.Frame.Func.Code[m.PC], last.parts[1:], back}).run() {
		m.goTo(back, Plainly)
	}
	return false
}

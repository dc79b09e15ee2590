package deletion

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flatir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// Sizes of functions, in instructions.
const (
	smallFunc = 24  // to enter one costs no more than to summarise it
	largeFunc = 150 // beyond this, one is not entered for the sake of a test that yields no answer
)

// isWorthEntering reports whether a summary of the function would lose something that a rule asks for.
func (c call) isWorthEntering(f *flatir.Func, args []*value) bool {
	traits, informed, given := f.Traits, false, false
	c.reach(func(_, v *value) {
		if v.is(closure) && c.program.Func(model.Symbol(v.text)) != nil {
			traits |= c.program.Func(model.Symbol(v.text)).Traits
		}
		informed = informed || v.is(tombstone, lastKnown, unasserted) || v.is(object) && traits&flatir.Requests != 0 && len(c.unstored(v)) > 0
		given = given || v.is(key, timestamp, finalizers) || v.is(object) && c.mayBeSubject(v)
	}, args...)
	small, computes := len(f.Code) <= smallFunc, traits&(flatir.Requests|flatir.Cleans|flatir.Owns) == 0
	hasKey, returnsObject := c.reaches(func(v *value) bool { return v.is(key) }, args...), len(f.Results) > 0 && f.Results[0].Class == flatir.Object
	switch {
	case informed, traits&flatir.Edits != 0:
		return true
	case computes && len(f.Results) == 0 && f.Traits&flatir.Assigns == 0: // it leaves nothing to branch on
		return false
	case !small && !f.IsLiteral() && c.IsDeferred(): // a status update, say
		return false
	case traits&c.testsOfSubject() != 0 && given && (len(f.Code) <= largeFunc || answers(f)), traits&flatir.Tests != 0 && small:
		return true
	case computes:
		return small || len(f.Results) > 0 && f.Results[0].Class == flatir.Holder || slices.ContainsFunc(args, c.isTelling)
	case hasKey && (c.subject == nil || small), returnsObject && (c.subject == nil || hasKey && len(f.Code) <= largeFunc): // it may read the subject
		return true
	case c.subject == nil || !c.scenario.Deleting || c.remade:
		return false
	case c.scenario.Released:
		return traits&flatir.Owns != 0
	case c.holdsSubject():
		return c.mayEditLater(Site{c.Frame, c.next}) || c.reaches(c.isPendingEdit, append(c.liveAt(c.next), c.defers, c.callers)...)
	}
	return c.Callee.Dynamic || c.Callee.Virtual || traits&flatir.Cleans != 0 || c.Callee.Does.Meets(model.Writing.With(model.Deleting))
}

func answers(f *flatir.Func) bool {
	return slices.ContainsFunc(f.Results, func(t flatir.Type) bool { return t.Class == flatir.Bool || t.Class == flatir.Holder })
}

// isTelling reports whether a helper may make a known result of an argument.
func (c call) isTelling(arg *value) bool {
	return arg.is(zero, truth, number, positive, record, box) || c.load(arg).is(record) || arg.includes(failure, timestamp, finalizers, key)
}

// isPendingEdit reports whether a value is a removal that awaits its write, or a step that may make an edit when it is run.
func (m *machine) isPendingEdit(v *value) bool {
	return v.is(edit) && m.edits[v.n].Kind == flatir.Removes || v.is(closure) && m.hasEdits(model.Symbol(v.text)) || v.is(table) && v.includes(box)
}

func (m *machine) hasEdits(name model.Symbol) bool {
	f := m.program.Func(name)
	return f != nil && f.Traits&flatir.Edits != 0
}

// mayEditLater reports whether a finalizer's edit can follow a site, in its function or in a caller.
func (m *machine) mayEditLater(at Site) bool {
	for frame, pc := at.Frame, at.PC; frame != nil; frame, pc = frame.Caller.Frame, frame.next {
		if m.leadsToEdit[frame.Func] == nil {
			m.leadsToEdit[frame.Func] = frame.Func.LeadsTo(m.mayEdit)
		}
		if m.leadsToEdit[frame.Func][pc] {
			return true
		}
	}
	return false
}

func (m *machine) mayEdit(instr *flatir.Instr) bool {
	switch callee := instr.Callee; {
	case callee == nil:
		return instr.IsEdit() || instr.Op == flatir.Closure && m.hasEdits(instr.Name)
	case callee.Dynamic && !callee.Own:
		return true
	case callee.Virtual && callee.Own && callee.Verb == model.None:
		return m.program.Implementation(callee) == "" || m.hasEdits(m.program.Implementation(callee))
	default:
		return m.hasEdits(callee.Name)
	}
}

package deletion

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flatir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// summarize executes a call by what is known of its callee from outside. f is the callee, if it is in
// view. It reports whether the path goes straight on.
func (c call) summarize(f *flatir.Func) bool {
	callee := c.Callee
	given := c.derived(c.args...)
	hidden := f == nil && (callee.Dynamic || callee.Virtual && callee.Own && c.program.Implementation(callee) == "") || f != nil && f.Traits&flatir.Edits != 0
	hasSubject := c.reaches(func(v *value) bool { return v.is(object) && v.has(isSubject) }, c.args...)
	if f != nil && f.Traits&c.testsOfSubject() != 0 && (hasSubject && f.Traits&flatir.Assigns != 0 || slices.Contains(c.args, nil) && answers(f)) {
		given = c.unsure // it may tell whether the subject is being deleted
	}
	if callee.Role != model.KeepsNothing && callee.Role != model.SetsOwner {
		c.noteEffects(hidden, hasSubject)
	}
	if c.summarizeCallbacks() {
		given = c.unsure
	}
	// What is told of the subject alone, by code out of view, may be whether it is being deleted.
	if hasSubject && (hidden && c.objectAt(c.args[0]) == nil || !callee.Own && callee.Role != model.KeepsNothing && len(c.args) == 1 && c.Type.Class == flatir.Bool) {
		given = c.unsure
	}
	c.forget(given, slices.DeleteFunc(slices.Clone(c.args), func(v *value) bool { return v.is(closure) })...)
	results := mapped(callee.Results, func(t flatir.Type) *value {
		if t.Class == flatir.Object {
			return nil
		}
		return given
	})
	at := c.errorResult()
	switch {
	case at >= 0 && c.argument(failure) != nil: // it may return what it is given, or deal with it
		c.fork(Unsurely, func() { c.finish(c.zero, results...) })
		c.fork(Plainly, func() { c.finish(c.failure(anyCause), results...) })
	case at >= 0:
		c.fork(Plainly, func() { c.finish(c.zero, results...) })
		c.fork(OnFailure, func() { c.finish(c.failure(anyCause), results...) })
	case len(results) == 1:
		c.regs[c.Dst] = c.identify(results[0], c.Type, 0)
	default:
		c.regs[c.Dst] = c.of(tuple, results...)
	}
	return at < 0
}

func (c call) noteEffects(hidden, hasSubject bool) {
	callee := c.Callee
	if c.argument(unasserted) != nil && callee.Changes {
		c.note(Step{Kind: Panics})
	}
	returnsHolder := slices.ContainsFunc(callee.Results, func(t flatir.Type) bool { return t.Class == flatir.Holder || t.Class == flatir.Object })
	keeps := callee.Does.Has(model.Create, model.Update, model.CallsOut, model.Mutates) || returnsHolder
	switch {
	case callee.Does.Has(model.SetsStatus) && !keeps:
	case hidden, !callee.Own, keeps, c.argument(tombstone) != nil:
		c.escape(c.args...)
	}
	if hidden && hasSubject {
		c.note(Step{Kind: LosesSight})
	}
	if callee.Changes || hidden {
		c.note(Step{Kind: Changes})
	}
	if callee.Does.Meets(model.Deleting) {
		c.note(Step{Kind: Deletes, Summary: true})
	}
	if callee.Does.Has(model.Create) && !hidden {
		c.note(Step{Kind: Creates, Summary: true})
	}
	c.note(Step{Kind: Skips})
}

// summarizeCallbacks does what the functions among the arguments may, and reports whether there are any.
func (c call) summarizeCallbacks() (some bool) {
	for _, arg := range c.args {
		if !arg.is(closure) {
			continue
		}
		f := c.program.Func(model.Symbol(arg.text))
		if some = true; f == nil || f.Traits&(flatir.Requests|flatir.CallsOut) != 0 {
			c.escape(arg)
		}
		if f != nil && f.Traits&flatir.Edits != 0 {
			c.note(Step{Kind: LosesSight})
		}
		if f == nil || slices.ContainsFunc(f.Code, func(instr flatir.Instr) bool { return instr.Op == flatir.Store }) {
			c.forget(c.unsure, arg)
		}
	}
	return some && c.reaches(func(v *value) bool { return v.is(failure, finalizers) }, c.args...)
}

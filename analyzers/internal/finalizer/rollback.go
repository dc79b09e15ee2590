package finalizer

import (
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// rollback says in what way a delete only takes back what this pass did, or is empty.
func (s lossSearch) rollback(call *callgraph.Site) string {
	switch {
	case s.kinds[call]&anyWrite != 0:
	case s.isJustCreated(call):
		return "a rollback of what the function has just created"
	case call.Deferred() && s.isTemporary(call):
		return "the deferred cleanup of a temporary object"
	case s.followsFailure(call):
		return "a rollback on a path that has failed already"
	case s.onlyRollsBack(call.Parent()):
		return "every use of the function is a rollback or a deferred cleanup"
	}
	return ""
}

// isRollback reports whether the call of a helper that drops the error itself is one.
func (s lossSearch) isRollback(use *callgraph.Site) bool {
	o := s.Follow(use, errflow.Success)
	return o.Has(errflow.Fails) && !o.Has(errflow.Succeeds|errflow.Requeues) || s.rollback(use) != ""
}

func (s lossSearch) onlyRollsBack(fn *ir.Function) bool {
	only, known := s.rollbacks[fn]
	if !known {
		s.rollbacks[fn] = false
		uses := s.Uses(fn)
		only = len(uses) > 0 && !slices.ContainsFunc(uses, func(use *callgraph.Site) bool { return !s.isRollback(use) })
		s.rollbacks[fn] = only
	}
	return only
}

// followsFailure reports whether an earlier call has failed, not just with an expected NotFound or
// the like, in a function that has no error to show for it.
func (c *Code) followsFailure(call *callgraph.Site) bool {
	if fn := call.Parent(); model.ErrorResult(fn.Signature) >= 0 || c.IsErrorFree(call.Block()) {
		return false
	}
	for g := range errflow.Guards(call.Block()) {
		if c.KindTest(g) != nil {
			return false
		}
	}
	return true
}

// isTemporary reports whether a deferred cleanup may be that of an object which the function makes, or is lent.
func (c *Code) isTemporary(call *callgraph.Site) bool {
	fn := buildir.Outermost(call.Parent())
	return c.EffectsIn(fn).Has(model.Create) || !c.Is(fn, callgraph.Reconciles)
}

// isJustCreated reports whether the function, or one around it, has created what the call is given.
func (c *Code) isJustCreated(call *callgraph.Site) bool {
	for fn := call.Parent(); fn != nil; fn = fn.Parent() {
		at := c.Within(fn, call.CallInstruction)
		if at == nil {
			continue
		}
		if slices.ContainsFunc(c.CallsThat(fn, model.SetOf(model.Create)), func(create *callgraph.Site) bool {
			return !c.Does(create).Meets(model.Deleting) &&
				buildir.Precedes(create.CallInstruction, at) && !c.wasThere(create, at) && c.makes(create, call)
		}) {
			return true
		}
	}
	return false
}

// wasThere reports whether an instruction runs because the create met AlreadyExists or the like.
func (c *Code) wasThere(create *callgraph.Site, at ir.Instruction) bool {
	for g := range errflow.Guards(at.Block()) {
		if test := c.KindTest(g); test != nil && test.Args[0] == create.Err() {
			return true
		}
	}
	return false
}

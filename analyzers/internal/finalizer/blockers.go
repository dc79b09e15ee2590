package finalizer

import (
	"cmp"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// A target is an object whose delete may meet NotFound, as one function sees it.
type target struct {
	Type   model.Symbol
	Param  int           // the parameter that it is or lies in, or built
	Named  bool          // that parameter is only its name
	Hidden bool          // the error is wrapped so that IsNotFound misses it
	At     source.Origin // the delete
}

// built marks an object that the code made up, and did not read.
const built = -1

type blockSearch struct {
	*Code
	found   map[passage]ir.Instruction
	handled map[*ir.Function]bool
}

// A passage is a function that returns a target's NotFound.
type passage struct {
	fn *ir.Function
	target
}

func (c *Code) findBlockers() {
	s := blockSearch{c, map[passage]ir.Instruction{}, map[*ir.Function]bool{}}
	for call := range c.AllCalls {
		var removal ir.Instruction
		var origins []source.Origin
		why := ""
		switch inner := c.callee(call).Blocks; {
		case call.Body() == nil && len(inner) > 0:
			for _, object := range inner {
				if behind := s.through(call, object); behind != nil {
					removal, origins = cmp.Or(removal, behind), append(origins, object.At)
				}
			}
		case call.Verb != model.Delete || c.Sees(call):
			continue
		case c.isDryRun(call):
			why = "it is a dry run"
		default:
			why = "the object was read in this pass, or is of unknown origin"
			if object, ok := c.targetOf(call); ok {
				object.At = call.Origin()
				removal, why = s.blocked(call, object)
			}
		}
		switch fn := call.Parent(); {
		case call.Syntax() == nil:
		case removal == nil:
			c.NoBlockers = append(c.NoBlockers, Excuse{call, cmp.Or(why, noRemovalBehind)})
		case c.Serves(fn, callgraph.Reconciles) || !c.IsTestCode(fn):
			c.Blockers = append(c.Blockers, Blocker{call, removal, c.Sees(call), origins})
		}
	}
}

const noRemovalBehind = "its NotFound is not seen to keep a finalizer from its removal"

// blocked returns the removal that the call's NotFound keeps the code from, or else why there is none.
func (s blockSearch) blocked(call *callgraph.Site, object target) (ir.Instruction, string) {
	err := errflow.NotFound
	if object.Hidden {
		err = errflow.Failure
	}
	missing := s.Follow(call, err)
	switch {
	case missing.Reporter == nil || missing.Step != nil || missing.Has(errflow.Succeeds|errflow.ReturnsUnsure):
		return nil, "NotFound is not seen to be returned"
	case s.wasRead(call, object.Type) || s.isJustCreated(call):
		return nil, "this pass has seen that the object exists"
	}
	fn := missing.Reporter
	object.Hidden = !missing.Has(errflow.ReturnsNotFound)
	present := s.Follow(call, errflow.Success)
	if present.Step == nil && present.Has(errflow.Succeeds) {
		present.Step = s.implicitRemoval(fn)
	}
	switch {
	case present.Step == nil && present.Has(errflow.Succeeds):
		return s.inCallers(passage{fn, object}), noRemovalBehind
	case present.Step == nil:
		return nil, noRemovalBehind
	case !object.Hidden && s.isHandled(fn):
		return nil, "a caller handles NotFound"
	case !s.isBuilt(passage{fn, object}, map[passage]bool{}):
		return nil, "no caller is seen to pass an object that it has not read"
	}
	return present.Step, ""
}

// through goes on from the call of a helper that returns the target's NotFound.
func (s blockSearch) through(call *callgraph.Site, inner target) ir.Instruction {
	outer, ok := s.passed(call, inner)
	if !ok {
		return nil
	}
	removal, _ := s.blocked(call, outer)
	return removal
}

// passed returns the target as the caller sees it, unless it was read or is of unknown origin.
func (s blockSearch) passed(call *callgraph.Site, inner target) (target, bool) {
	if inner.Param == built {
		return inner, true
	}
	if inner.Param >= len(call.Args) {
		return inner, false
	}
	outer, ok := s.originOf(call.Args[inner.Param])
	if inner.Named {
		outer, ok = s.targetNamed(call.Args[inner.Param], inner.Type)
	}
	outer.Hidden, outer.At = inner.Hidden, inner.At
	return outer, ok
}

// inCallers looks for the removal in the callers of a function that returns NotFound.
func (s blockSearch) inCallers(from passage) ir.Instruction {
	removal, known := s.found[from]
	if known {
		return removal
	}
	s.found[from] = nil
	for _, use := range s.Uses(from.fn) {
		if removal == nil && use.Calls(from.fn) {
			removal = s.through(use, from.target)
		}
	}
	if s.found[from] = removal; removal == nil {
		s.summaries[from.fn].Blocks = append(s.summaries[from.fn].Blocks, from.target)
	}
	return removal
}

// isBuilt reports whether the target is made up, here or by some caller.
func (s blockSearch) isBuilt(at passage, seen map[passage]bool) bool {
	if at.Param == built || seen[at] {
		return at.Param == built
	}
	seen[at] = true
	return at.Named && len(s.Uses(at.fn)) == 0 || slices.ContainsFunc(s.Uses(at.fn), func(use *callgraph.Site) bool {
		outer, ok := s.passed(use, at.target)
		return ok && use.Calls(at.fn) && !s.wasRead(use, outer.Type) && s.isBuilt(passage{buildir.Outermost(use.Parent()), outer}, seen)
	})
}

// isHandled reports whether some caller of fn treats its NotFound unlike other errors.
func (s blockSearch) isHandled(fn *ir.Function) bool {
	handled, known := s.handled[fn]
	if !known {
		s.handled[fn] = false
		handled = slices.ContainsFunc(s.Uses(fn), func(use *callgraph.Site) bool {
			missing, failed := s.Follow(use, errflow.NotFound), s.Follow(use, errflow.Failure)
			return missing.Has(errflow.Succeeds) && !failed.Has(errflow.Succeeds) || missing.Has(errflow.ReturnsNotFound) && s.isHandled(missing.Reporter)
		})
		s.handled[fn] = handled
	}
	return handled
}

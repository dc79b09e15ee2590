package errflow

import (
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A subject is an object whose delete may meet NotFound, as one function sees it.
type subject struct {
	Type   model.Symbol
	Param  int  // the parameter that it is or lies in, or built
	Hidden bool // the error is wrapped so that IsNotFound misses it
}

// built marks an object that the code made up, and did not read.
const built = -1

type blockSearch struct {
	*tracer
	found   map[climb]ir.Instruction
	handled map[*ir.Function]bool
}

type climb struct {
	fn *ir.Function
	subject
}

func (t *tracer) findBlockers() []Blocker {
	var blockers []Blocker
	s := blockSearch{t, map[climb]ir.Instruction{}, map[*ir.Function]bool{}}
	for call := range t.all {
		helper := t.callee(call)
		var removal ir.Instruction
		switch {
		case helper != nil && call.Body() == nil:
			for _, inner := range helper.Blocks {
				if removal = s.through(call, inner); removal != nil {
					break
				}
			}
		case call.Verb == model.Delete && helper == nil:
			if object, ok := t.subjectOf(call); ok {
				removal = s.blocked(call, object)
			}
		}
		if fn := call.Parent(); removal != nil && call.Syntax() != nil && (t.Serves(fn, callgraph.Reconciles) || !t.IsTestCode(fn)) {
			blockers = append(blockers, Blocker{call, removal, helper == nil && !s.isHandled(t.follow(call, notFound).reporter)})
		}
	}
	return blockers
}

// through goes on from the call of a helper that returns the subject's NotFound.
func (s blockSearch) through(call *callgraph.Site, inner subject) ir.Instruction {
	outer, ok := s.passed(call, inner)
	if !ok {
		return nil
	}
	return s.blocked(call, outer)
}

// passed returns the subject as the caller sees it, unless it was read or is of unknown origin.
func (s blockSearch) passed(call *callgraph.Site, inner subject) (subject, bool) {
	if inner.Param == built {
		return inner, true
	}
	if inner.Param >= len(call.Args) {
		return inner, false
	}
	outer, ok := s.originOf(call.Args[inner.Param])
	outer.Hidden = inner.Hidden
	return outer, ok
}

// blocked returns the removal that the call's NotFound keeps the code from, or nil.
func (s blockSearch) blocked(call *callgraph.Site, object subject) ir.Instruction {
	err := notFound
	err.notFound = !object.Hidden
	missing := s.follow(call, err)
	if missing.reporter == nil || missing.has(succeeds|releases|returnsUnsure) || s.wasRead(call, object.Type) || s.isJustCreated(call) {
		return nil
	}
	fn := missing.reporter
	object.Hidden = !missing.has(returnsNotFound)
	present := s.follow(call, success)
	switch {
	case present.removal == nil && present.has(succeeds):
		return s.climb(climb{fn, object})
	case present.removal == nil, !object.Hidden && s.isHandled(fn), !s.isBuilt(climb{fn, object}, map[climb]bool{}):
		return nil
	}
	return present.removal
}

// climb looks for the removal in the callers of a function that returns NotFound.
func (s blockSearch) climb(from climb) ir.Instruction {
	removal, known := s.found[from]
	if known {
		return removal
	}
	s.found[from] = nil
	for _, use := range s.Uses(from.fn) {
		if removal == nil && use.Calls(from.fn) {
			removal = s.through(use, from.subject)
		}
	}
	if s.found[from] = removal; removal == nil {
		s.summaries[from.fn].Blocks = append(s.summaries[from.fn].Blocks, from.subject)
	}
	return removal
}

// isBuilt reports whether the subject is made up, here or by some caller.
func (s blockSearch) isBuilt(at climb, seen map[climb]bool) bool {
	if at.Param == built || seen[at] {
		return at.Param == built
	}
	seen[at] = true
	return slices.ContainsFunc(s.Uses(at.fn), func(use *callgraph.Site) bool {
		outer, ok := s.passed(use, at.subject)
		return ok && use.Calls(at.fn) && !s.wasRead(use, outer.Type) && s.isBuilt(climb{buildir.Outermost(use.Parent()), outer}, seen)
	})
}

// isHandled reports whether some caller of fn treats its NotFound unlike other errors.
func (s blockSearch) isHandled(fn *ir.Function) bool {
	handled, known := s.handled[fn]
	if !known {
		s.handled[fn] = false
		handled = slices.ContainsFunc(s.Uses(fn), func(use *callgraph.Site) bool {
			missing, failed := s.follow(use, notFound), s.follow(use, failure)
			return missing.has(succeeds) && !failed.has(succeeds) || missing.has(returnsNotFound) && s.isHandled(missing.reporter)
		})
		s.handled[fn] = handled
	}
	return handled
}

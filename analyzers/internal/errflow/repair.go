package errflow

import (
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
)

// repair returns the call whose error a fix can return without harm, or nil.
func (s lossSearch) repair(call *callgraph.Site, o outcome) *callgraph.Site {
	if helper := s.callee(call); helper != nil && helper.Hides {
		return nil
	}
	if o.poll != nil {
		if s.follow(call, notFound).poll != nil && !s.returnsAsIs(call) {
			return nil
		}
		call = o.poll
	}
	if !s.isHeeded(call.Parent()) {
		return nil
	}
	return call
}

// returnsAsIs reports whether the call's error is its function's own.
func (s lossSearch) returnsAsIs(call *callgraph.Site) bool {
	return call.Err() != nil && slices.ContainsFunc(*call.Err().Referrers(), func(use ir.Instruction) bool {
		_, ok := use.(*ir.Return)
		return ok
	})
}

// isHeeded reports whether no caller in the package would lose an error of fn in its turn.
func (s lossSearch) isHeeded(fn *ir.Function) bool {
	heeded, known := s.heeded[fn]
	if known {
		return heeded
	}
	s.heeded[fn] = true
	if buildir.IsLoopBody(fn) {
		heeded = s.isHeeded(fn.Parent())
	} else {
		heeded = !slices.ContainsFunc(s.Uses(fn), func(use *callgraph.Site) bool {
			if !use.Calls(fn) && !repeats(use) {
				return false
			}
			o := s.follow(use, failure)
			return s.loses(use, o) && !s.isExcused(use) || o.reporter != nil && !s.isHeeded(o.reporter)
		})
	}
	s.heeded[fn] = heeded
	return heeded
}

// hidesNotFound reports whether NotFound may come out of the call's function as another error.
func (s lossSearch) hidesNotFound(call *callgraph.Site) bool {
	if helper := s.callee(call); helper != nil && (helper.Hides || helper.Returns != 0 && !helper.Passes) {
		return helper.Hides
	}
	o := s.follow(call, notFound)
	if o.reporter != nil {
		s.summaries[o.reporter].Passes = true
	}
	return o.has(returnsOther)
}

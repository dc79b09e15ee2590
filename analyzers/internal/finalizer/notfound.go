package finalizer

import (
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
)

// returnsAsIs reports whether the call's error is its function's own.
func returnsAsIs(call *callgraph.Site) bool {
	return call.Err() != nil && slices.ContainsFunc(*call.Err().Referrers(), func(use ir.Instruction) bool {
		_, ok := use.(*ir.Return)
		return ok
	})
}

// hidesNotFound reports whether NotFound may come out of the call's function as another error.
func (s lossSearch) hidesNotFound(call *callgraph.Site) bool {
	if helper := s.callee(call); helper.Hides || helper.Returns != 0 && !helper.Passes {
		return helper.Hides
	}
	o := s.Follow(call, errflow.NotFound)
	if o.Reporter != nil {
		s.summaries[o.Reporter].Passes = true
	}
	return o.Has(errflow.ReturnsOther)
}

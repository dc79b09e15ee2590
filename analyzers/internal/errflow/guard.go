package errflow

import (
	"iter"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A Guard is a branch that was taken on every way to a block.
type Guard struct {
	Control ir.Instruction
	Taken   int // the index of the successor
}

// Target returns the successor that was taken.
func (g Guard) Target() *ir.BasicBlock { return g.Control.Block().Succs[g.Taken] }

// Guards yields a block's guards, the nearest first.
func Guards(block *ir.BasicBlock) iter.Seq[Guard] {
	return func(yield func(Guard) bool) {
		for b := block; b != nil; b = b.Idom() {
			if len(b.Preds) == 1 && len(b.Preds[0].Succs) > 1 && !yield(Guard{b.Preds[0].Control(), slices.Index(b.Preds[0].Succs, b)}) {
				return
			}
		}
	}
}

// KindTest returns the test for a kind of API error, such as NotFound, that the guard found true.
func (t *Tracer) KindTest(g Guard) *callgraph.Site {
	branch, ok := g.Control.(*ir.If)
	if !ok || g.Taken != 0 {
		return nil
	}
	if test, ok := branch.Cond.(*ir.Call); ok && len(test.Call.Args) == 1 {
		if role := model.Of(t.At(test).Symbol).OnError(); role == model.TestsNotFound || role == model.TestsOtherKind {
			return t.At(test)
		}
	}
	return nil
}

// Excludes reports whether one pass over the code runs at most one of the two.
func Excludes(a, b ir.Instruction) bool {
	if a.Block().SCC == b.Block().SCC {
		return a != b && !buildir.Precedes(a, b) && !buildir.Precedes(b, a)
	}
	return !buildir.Leads(a, b) && !buildir.Leads(b, a)
}

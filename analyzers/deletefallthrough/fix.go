package deletefallthrough

import (
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/deletion"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// endBranch returns an empty result where the deletion branch ends. That is harmless if
//   - the branch stands in the reconcile itself, and nothing else leads into it;
//   - whatever reaches its end has stored the removal, and a failure of that write returns earlier;
//   - what follows releases nothing, deletes nothing and removes no other finalizer;
//   - no object that is being deleted gets around the branch to the finalizer's add.
func endBranch(pass *analysis.Pass, r *deletion.Reconciler, f deletion.Fallthrough) edit.Result {
	b, why := branchAt(pass, f.Branch, f.Removal)
	if why != "" {
		return edit.Withhold(why)
	}
	write := deletion.From(f.Removal, deletion.Plainly, b.isBehind).First(deletion.IsRelease)
	if write == nil || b.isBehind(write) || write.IsDeferred() {
		return edit.Withhold("the removal is not stored inside the branch")
	}
	if deletion.From(write.Outcome(deletion.OnFailure), deletion.AnyWay, b.isBehind).First(deletion.Is(deletion.Exits)) == nil {
		return edit.Withhold("the write's error is not checked inside the branch")
	}
	if r.Held.Paths(deletion.AnyWay, deletion.IsRelease).First(b.isBehind) != nil {
		return edit.Withhold(keepsFinalizer)
	}
	if deletion.From(write, deletion.AnyWay, nil).First(func(s *deletion.Step) bool { return b.isBehind(s) && isNeeded(s) }) != nil {
		return edit.Withhold("a return would skip a release or more cleanup")
	}
	if r.Released.Paths(deletion.WhenAbsent, b.from(b.arm.Pos())).First((*deletion.Step).Adds) != nil {
		return edit.Withhold("the next pass would miss the branch, and add the finalizer again")
	}
	return b.endArm()
}

// endLaterPasses makes a deletion branch end the pass for an object that has lost the finalizer too. That is harmless if
//   - the branch stands in the reconcile itself, and such an object passes its test of the timestamp;
//   - no object that has the finalizer gets behind it;
//   - what follows releases nothing, removes no finalizer, and does not ask about the deletion again.
func endLaterPasses(pass *analysis.Pass, r *deletion.Reconciler, test deletion.Site, removal *deletion.Step) edit.Result {
	b, why := branchAt(pass, test, removal)
	if why != "" {
		return edit.Withhold(why)
	}
	if r.Held.Paths(deletion.AnyWay, nil).First(b.isBehind) != nil {
		return edit.Withhold(keepsFinalizer)
	}
	for _, g := range []*deletion.Graph{r.Live, r.Released} {
		if slices.ContainsFunc(g.Steps, func(s *deletion.Step) bool {
			return b.isBehind(s) && (s.Kind == deletion.Tests || deletion.MayRelease(s) || releases(s))
		}) {
			return edit.Withhold("what follows the branch may be meant for an object without the finalizer")
		}
	}
	stopsThere := func(from token.Pos) bool {
		return r.Released.Paths(deletion.AnyWay, b.from(from)).First(b.isBehind) == nil
	}
	if stopsThere(b.arm.Pos()) {
		return b.endArm()
	}
	// if deleting && hasFinalizer { … }
	choice, ok := source.Path(pass, b.arm)[1].(*ast.IfStmt)
	if stmt, _ := source.Statement(source.Path(pass, b.arm)); ok && stmt == choice && choice.Init == nil && choice.Else == nil {
		if first := firstConjunct(choice.Cond); source.Contains(first, test.Syntax()) && stopsThere(first.End()) {
			b.InsertAfter(choice, "if "+b.Text(first)+" {\n"+b.emptyReturn+"\n}")
			return b.Done("Return for every object that is being deleted")
		}
	}
	return edit.Withhold("one test asks for both the deletion and the finalizer")
}

const keepsFinalizer edit.Reason = "the branch also ends with the finalizer kept, and may mean to go on then"

func firstConjunct(cond ast.Expr) ast.Expr {
	if both, ok := cond.(*ast.BinaryExpr); ok && both.Op == token.LAND {
		return firstConjunct(both.X)
	}
	return cond
}

func isNeeded(s *deletion.Step) bool {
	return s.Removes() || s.Kind == deletion.Deletes && !s.Summary || releases(s)
}

func releases(s *deletion.Step) bool {
	callee := s.Instr().Callee
	return callee != nil && model.Of(callee.Name).Has(model.Releases)
}

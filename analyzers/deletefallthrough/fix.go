package deletefallthrough

import (
	"go/ast"
	"go/token"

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
	entry, test := f.Branch.Frame, f.Branch.Syntax()
	signature, _ := source.Func(source.Path(pass, test))
	if entry.Caller.Frame != nil || signature.Results.NumFields() != 2 || !model.IsResult(pass.TypesInfo.TypeOf(signature.Results.List[0].Type)) {
		return edit.Withhold("the branch is not in Reconcile itself")
	}
	branch := branchOf(pass, test, f.Removal.In(entry).Syntax())
	if branch == nil {
		return edit.Withhold("a helper holds the branch, and cannot tell its caller to stop")
	}
	position := func(s *deletion.Step) token.Pos {
		if s.Kind == deletion.Passes || s.Kind == deletion.Exits || s.IsDeferred() {
			return token.NoPos
		}
		return s.In(entry).Syntax().Pos()
	}
	behind := func(s *deletion.Step) bool { return position(s) >= branch.End() }
	write := deletion.From(f.Removal, deletion.Plainly, behind).First(deletion.IsRelease)
	if write == nil || behind(write) || write.IsDeferred() {
		return edit.Withhold("the removal is not stored inside the branch")
	}
	if deletion.From(write.Outcome(deletion.OnFailure), deletion.AnyWay, behind).First(deletion.Is(deletion.Exits)) == nil {
		return edit.Withhold("the write's error is not checked inside the branch")
	}
	if r.Held.Paths(deletion.AnyWay, deletion.IsRelease).First(behind) != nil {
		return edit.Withhold("the branch also ends with the finalizer kept, and may mean to go on then")
	}
	if deletion.From(write, deletion.AnyWay, nil).First(func(s *deletion.Step) bool { return behind(s) && isNeeded(s) }) != nil {
		return edit.Withhold("a return would skip a release or more cleanup")
	}
	inside := func(s *deletion.Step) bool { return position(s) >= branch.Pos() && !behind(s) }
	if r.Released.Paths(deletion.WhenAbsent, inside).First((*deletion.Step).Adds) != nil {
		return edit.Withhold("the next pass would miss the branch, and add the finalizer again")
	}
	fix, statements := edit.New(pass, test), source.Statements(branch)
	fix.InsertAfter(statements[len(statements)-1], "return "+fix.Text(signature.Results.List[0].Type)+"{}, nil")
	return fix.Done("Return where the deletion branch ends")
}

func isNeeded(s *deletion.Step) bool {
	callee := s.Instr().Callee
	return s.Removes() || s.Kind == deletion.Deletes && !s.Summary || callee != nil && model.Of(callee.Name).Has(model.Releases)
}

// branchOf returns the block or case that a test leads into and that holds the removal, or nil.
func branchOf(pass *analysis.Pass, test, removal ast.Node) ast.Node {
	for _, around := range source.Path(pass, test) {
		switch around := around.(type) {
		case *ast.IfStmt:
			if other, ok := around.Else.(*ast.BlockStmt); ok && source.Contains(other, removal) {
				return other
			}
			if source.Contains(around.Body, removal) || source.Contains(around.Cond, removal) && removal != test && around.Else == nil && len(around.Body.List) > 0 {
				return around.Body
			}
			return nil
		case *ast.CaseClause:
			if removal.Pos() > around.Colon && source.Contains(around, removal) {
				return around
			}
			return nil
		case *ast.BlockStmt:
			return nil
		}
	}
	return nil
}

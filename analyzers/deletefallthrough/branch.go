package deletefallthrough

import (
	"go/ast"
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/buildir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/deletion"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// A branch is the arm of a reconcile that removes the finalizer, with a fix that ends it.
type branch struct {
	*edit.Fix
	entry       *deletion.Frame
	arm         ast.Node
	emptyReturn string
}

func branchAt(pass *analysis.Pass, test deletion.Site, removal *deletion.Step) (branch, edit.Reason) {
	signature, _ := source.Func(source.Path(pass, test.Syntax()))
	if test.Frame.Caller.Frame != nil || signature.Results.NumFields() != 2 || !model.IsResult(pass.TypesInfo.TypeOf(signature.Results.List[0].Type)) {
		return branch{}, "the branch is not in Reconcile itself"
	}
	arm := armOf(pass, test.Syntax(), removal.In(test.Frame).Syntax())
	if arm == nil {
		return branch{}, "a helper holds the branch, and cannot tell its caller to stop"
	}
	if buildir.InLoop(test.Instr().Source().Block()) {
		return branch{}, "the branch stands in a loop, whose later rounds may have more to remove"
	}
	fix := edit.New(pass, arm)
	return branch{fix, test.Frame, arm, "return " + fix.Text(signature.Results.List[0].Type) + "{}, nil"}, ""
}

func (b branch) endArm() edit.Result {
	statements := source.Statements(b.arm)
	b.InsertAfter(statements[len(statements)-1], b.emptyReturn)
	return b.Done("Return where the deletion branch ends")
}

func (b branch) position(s *deletion.Step) token.Pos {
	if s.Kind == deletion.Passes || s.Kind == deletion.Exits || s.IsDeferred() {
		return token.NoPos
	}
	return s.In(b.entry).Syntax().Pos()
}

func (b branch) isBehind(s *deletion.Step) bool { return b.position(s) >= b.arm.End() }

// from returns a test for the steps between a position and the arm's end.
func (b branch) from(start token.Pos) func(*deletion.Step) bool {
	return func(s *deletion.Step) bool { return b.position(s) >= start && !b.isBehind(s) }
}

// armOf returns the block or case that a test leads into and that holds the removal, or nil.
func armOf(pass *analysis.Pass, test, removal ast.Node) ast.Node {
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

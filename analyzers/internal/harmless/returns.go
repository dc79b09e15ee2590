package harmless

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/testexec"
)

// MayReturnNil objects to ending a test's manager whose Start has never returned, if the code behind it takes any return for a failure:
//
//	log.Fatal(mgr.Start(ctx))
//	err := mgr.Start(ctx); log.Print(err.Error())
func MayReturnNil(pass *analysis.Pass, g *callgraph.Graph, runs ...*testexec.Run) edit.Reason {
	for _, run := range runs {
		if !run.Manager {
			continue
		}
		for step := range run.Start.Steps() {
			if step.Node.Op != mir.Call || step.Node.Does(model.CallAsync) {
				break
			}
			if call, ok := g.Syntax(step.Node).(*ast.CallExpr); ok && crashesAfter(pass, call) {
				return "the code behind Start would crash once that returns nil"
			}
		}
	}
	return ""
}

// crashesAfter reports whether a call's own statement, or one that is sure to follow, exits or uses the call's nil error.
func crashesAfter(pass *analysis.Pass, call *ast.CallExpr) bool {
	stmt, list := source.Statement(source.Path(pass, call))
	if stmt == nil {
		return false
	}
	err := source.Denotes(pass, source.AssignedTo(pass, call, 0))
	for _, next := range list[slices.Index(list, stmt):] {
		if _, plain := next.(*ast.ExprStmt); plain && crashes(pass, next, err) {
			return true
		}
		if source.MayReturn(next) && !isForError(pass, next) {
			break
		}
	}
	return false
}

func crashes(pass *analysis.Pass, stmt ast.Stmt, nilErr *types.Var) (found bool) {
	ast.Inspect(stmt, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			found = found || nilErr != nil && source.Denotes(pass, n.X) == nilErr
		case *ast.CallExpr:
			callee := typeutil.Callee(pass.TypesInfo, n)
			found = found || callee == types.Universe.Lookup("panic") || model.Of(model.SymbolOf(callee)).Has(model.Exit, model.Abort)
		}
		_, literal := n.(*ast.FuncLit)
		return !literal
	})
	return found
}

// isForError reports whether a statement is an `if x != nil` with no else.
func isForError(pass *analysis.Pass, stmt ast.Stmt) bool {
	branch, ok := stmt.(*ast.IfStmt)
	if !ok || branch.Else != nil {
		return false
	}
	tested, isNil := source.NilTest(pass, branch.Cond)
	return tested != nil && !isNil
}

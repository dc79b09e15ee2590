package ctxwait

import (
	"go/ast"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/harmless"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// passInterruption sees to it that the new error of a poll or retry is only returned. Where the code
// does more with the wait's error, it adds a return ahead of that:
//
//	if err := wait.PollUntilContextTimeout(ctx, …); err != nil {
//		if ctx.Err() != nil { return ctx.Err() }
//		return r.forceStop(host)
//	}
func (f fixer) passInterruption(ctx string) edit.Reason {
	why := harmless.ErrorIsOnlyReturned(f.pass, f.g, f.node)
	if why == "" {
		return ""
	}
	stmt, list := source.Statement(f.path)
	arm := f.failingArm(stmt, list)
	if arm == nil || !f.tellsShutdown(ctx, arm) {
		return why
	}
	ret, objection := f.earlyReturn(arm, ctx)
	if objection != "" {
		return why
	}
	f.InsertBefore(arm, "if "+ctx+".Err() != nil {\n"+ret+"}")
	return ""
}

// tellsShutdown reports whether a name means the parameter at a statement, and that has no deadline which the wait could run into.
func (f fixer) tellsShutdown(ctx string, at ast.Stmt) bool {
	param := source.Denotes(f.pass, f.contextParameter(at))
	return param != nil && edit.Lookup(f.pass, at.Pos(), ctx) == param && harmless.ContextIsLive(f.pass, f.g, param, f.node, harmless.Unbounded) == ""
}

// failingArm returns the first statement under the `if err != nil` that takes the wait's error, or nil.
func (f fixer) failingArm(stmt ast.Stmt, list []ast.Stmt) ast.Stmt {
	assignment, assigned := f.path[1].(*ast.AssignStmt)
	if !assigned || len(assignment.Rhs) != 1 {
		return nil
	}
	test, _ := stmt.(*ast.IfStmt)
	if next := slices.Index(list, stmt) + 1; stmt == assignment && next < len(list) {
		test, _ = list[next].(*ast.IfStmt)
	}
	if test == nil || len(test.Body.List) == 0 || test.Init != assignment && (test.Init != nil || stmt != assignment) {
		return nil
	}
	err := source.Denotes(f.pass, assignment.Lhs[len(assignment.Lhs)-1])
	if tested, isNil := source.NilTest(f.pass, test.Cond); err == nil || tested == nil || isNil || source.Denotes(f.pass, tested) != err {
		return nil
	}
	return test.Body.List[0]
}

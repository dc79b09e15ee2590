package ctxwait

import (
	"go/ast"
	"slices"
	"time"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/harmless"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// interruptOn returns the context to give a poll or retry, and sees to it that the new error is only
// returned. It also reports whether the code acts on the wait's own error.
func (f fixer) interruptOn(at ast.Node, takes time.Duration) (ctx string, actsOnError bool, why edit.Reason) {
	if ctx, why = f.liveContext(at, takes); why != "" {
		return "", false, why
	}
	if why = harmless.ErrorIsOnlyReturned(f.pass, f.g, f.node); why != "" && !f.returnFirst(ctx) {
		return "", false, why
	}
	return ctx, why == harmless.TakenForTimeout, ""
}

// returnFirst adds a return ahead of what the code does with the wait's error, if it can:
//
//	if err := wait.PollUntilContextTimeout(ctx, …); err != nil {
//		if ctx.Err() != nil { return ctx.Err() }
//		return r.forceStop(host)
//	}
func (f fixer) returnFirst(ctx string) bool {
	arm := f.failingArm()
	if arm == nil || !f.tellsShutdown(ctx, arm) {
		return false
	}
	ret, why := f.earlyReturn(arm, ctx)
	if why == "" {
		f.InsertBefore(arm, "if "+ctx+".Err() != nil {\n"+ret+"}")
	}
	return why == ""
}

// tellsShutdown reports whether a name means the parameter at a statement, and that has no deadline which the wait could run into.
func (f fixer) tellsShutdown(ctx string, at ast.Stmt) bool {
	param := source.Denotes(f.pass, f.contextParameter(at))
	return param != nil && edit.Lookup(f.pass, at.Pos(), ctx) == param && harmless.ContextIsLive(f.pass, f.g, param, f.node, harmless.Unbounded) == ""
}

// failingArm returns the first statement under the `if err != nil` that takes the wait's error, or nil.
func (f fixer) failingArm() ast.Stmt {
	assignment, assigned := f.path[1].(*ast.AssignStmt)
	if !assigned || len(assignment.Rhs) != 1 {
		return nil
	}
	stmt, list := source.Statement(f.path)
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

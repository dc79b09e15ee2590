package ctxwait

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errfix"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/harmless"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// selectOnTimer turns a sleep into a select that returns when the context ends. In a loop that goes
// on to test the context, it leaves the way out to that test.
func (f fixer) selectOnTimer() edit.Result {
	stmt, _ := source.Statement(f.path)
	if !f.isOnlyTheSleep(stmt) {
		return edit.Withhold("the sleep is not a statement of its own")
	}
	takes := f.length(f.call.Args[0])
	if f.node.Block.InLoop {
		takes = harmless.Unbounded
	}
	ctx, why := f.liveContext(f.call, takes)
	onEnd := ""
	if why == "" && !f.loopTests(stmt, ctx) {
		onEnd, why = f.earlyReturn(stmt, ctx)
	}
	if why != "" {
		return edit.Withhold(why)
	}
	f.makeSelect(stmt, endCase(ctx, onEnd), f.call.Fun.End(), "<-"+f.Qualified(stmt.Pos(), "time", "After"))
	return f.Done("Select on a timer and the context")
}

// selectOnContext gives a select on timers a case for the context's end, and makes a select of a plain receive.
func (f fixer) selectOnContext() edit.Result {
	stmt, _ := source.Statement(f.path)
	choice, selects := stmt.(*ast.SelectStmt)
	if bare, ok := stmt.(*ast.ExprStmt); !selects && (!ok || !isReceive(bare.X)) {
		return edit.Withhold("the wait is a range, or its time is used")
	}
	ctx, why := f.liveContext(stmt, harmless.Unbounded)
	if why != "" {
		return edit.Withhold(why)
	}
	onEnd, why := f.earlyReturn(stmt, ctx)
	if why != "" {
		return edit.Withhold(why)
	}
	if selects {
		f.InsertBefore(choice.Body.List[0], strings.TrimSuffix(endCase(ctx, onEnd), "\n"))
	} else {
		f.makeSelect(stmt, endCase(ctx, onEnd), stmt.Pos(), "")
	}
	return f.Done("Select on the context too")
}

func endCase(ctx, onEnd string) string { return "case <-" + ctx + ".Done():\n" + onEnd }

// makeSelect makes a statement the second case of a select, with head in the place of its text up to a position.
func (f fixer) makeSelect(stmt ast.Stmt, firstCase string, upTo token.Pos, head string) {
	f.Replace(edit.Span{From: stmt.Pos(), To: upTo}, "select {\n"+firstCase+"case "+head)
	f.Insert(stmt.End(), ":")
	f.InsertAfter(stmt, "}")
}

func isReceive(e ast.Expr) bool {
	receive, ok := e.(*ast.UnaryExpr)
	return ok && receive.Op == token.ARROW
}

// earlyReturn spells the line that leaves the function when the context has ended.
func (f fixer) earlyReturn(stmt ast.Stmt, ctx string) (string, edit.Reason) {
	signature, _ := source.Func(f.path)
	if results := signature.Results; results.NumFields() == 0 ||
		!types.Identical(f.pass.TypesInfo.TypeOf(results.List[len(results.List)-1].Type), types.Universe.Lookup("error").Type()) {
		return "", noErrorResult
	}
	if why := cmp.Or(
		harmless.ShutdownSkipsNothing(f.pass, f.g, f.node),
		harmless.CallersOnlyReturn(f.pass, f.g, f.node),
	); why != "" {
		return "", why
	}
	err := ctx + ".Err()"
	if fn := f.node.Func(); f.g.EntryRole(fn)&callgraph.Runs != 0 && len(f.g.Callers(fn).Calls) == 0 {
		err = "nil" // a Runnable's error fails the manager
	}
	ret, spelt := errfix.Returning(f.pass, f.Fix, stmt, stmt.Pos(), err)
	if !spelt {
		return "", "the type of another result cannot be named here"
	}
	return ret + "\n", ""
}

// isOnlyTheSleep reports whether a statement is the call, or the receive from its timer.
func (f fixer) isOnlyTheSleep(stmt ast.Stmt) bool {
	bare, ok := stmt.(*ast.ExprStmt)
	if !ok {
		return false
	}
	receive, ok := bare.X.(*ast.UnaryExpr)
	return bare.X == f.call || ok && receive.X == f.call
}

// loopTests reports whether a statement ends a loop whose next round starts by leaving if the context has ended:
//
//	for ctx.Err() == nil { …; stmt }
//	for { if ctx.Err() != nil { …; return }; …; stmt }
//	for { select { case <-ctx.Done(): …; return; default: …; stmt } }
func (f fixer) loopTests(stmt ast.Stmt, ctx string) bool {
	path := source.Path(f.pass, stmt)
	for i := 1; ; i++ {
		switch n := path[i].(type) {
		case *ast.ForStmt:
			return n.Cond != nil && isErrTest(n.Cond, ctx, token.EQL) || n.Cond == nil && leavesIfDone(n.Body.List[0], ctx)
		case *ast.RangeStmt:
			return false // after the last round, what follows the loop would run without its pause
		case *ast.BlockStmt, *ast.CommClause, *ast.CaseClause:
			list := source.Statements(n)
			if inner, _ := source.Statement(path[i-1:]); inner == path[i-1] && inner != list[len(list)-1] {
				return false
			}
		case *ast.IfStmt, *ast.SelectStmt, *ast.SwitchStmt:
		default:
			return false
		}
	}
}

func isErrTest(cond ast.Expr, ctx string, op token.Token) bool {
	return types.ExprString(cond) == ctx+".Err() "+op.String()+" nil"
}

func leavesIfDone(first ast.Stmt, ctx string) bool {
	leaves := func(body []ast.Stmt) bool {
		if len(body) == 0 {
			return false
		}
		branch, jumps := body[len(body)-1].(*ast.BranchStmt)
		_, returns := body[len(body)-1].(*ast.ReturnStmt)
		_, inIf := first.(*ast.IfStmt)
		return returns || jumps && branch.Tok == token.BREAK && (inIf || branch.Label != nil)
	}
	switch first := first.(type) {
	case *ast.IfStmt:
		return isErrTest(first.Cond, ctx, token.NEQ) && leaves(first.Body.List)
	case *ast.SelectStmt:
		// With another case that is ready, the select might pick that one.
		cases := slices.DeleteFunc(slices.Clone(first.Body.List), func(s ast.Stmt) bool { return s.(*ast.CommClause).Comm == nil })
		if len(cases) != 1 {
			return false
		}
		clause := cases[0].(*ast.CommClause)
		receive, ok := clause.Comm.(*ast.ExprStmt)
		return ok && types.ExprString(receive.X) == "<-"+ctx+".Done()" && leaves(clause.Body)
	}
	return false
}

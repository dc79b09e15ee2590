package harmless

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// SkipsLastWork is the objection where a return at the context's end would skip what should still be done.
const SkipsLastWork edit.Reason = "returning here would skip work that follows the wait"

// ShutdownSkipsNothing checks a return that a fix inserts at a wait, for when the context has ended.
// What takes a context would fail then anyway, and a reconcile is done again after a restart. But
// nothing makes up for an unlock, for the second half of a pair of calls, or for a Runnable's last steps:
//
//	mu.Lock(); wait; mu.Unlock()
//	db.Freeze(); wait; db.Thaw()
//	for … { wait }; out.Flush()
func ShutdownSkipsNothing(pass *analysis.Pass, g *callgraph.Graph, wait *mir.Node) edit.Reason {
	var calls []ast.Node
	inRunnable := false
	for lead := range g.Outward(wait) {
		if (lead.Op == mir.Call || lead == wait) && g.Syntax(lead) != nil {
			calls = append(calls, g.Syntax(lead))
		}
		if inRunnable = g.EntryRole(lead.Func())&callgraph.Runs != 0; inRunnable {
			break
		}
	}
	skips := func(call ast.Node) bool { return !isDelay(pass, call) && skipsLastSteps(pass, call) }
	if skipsSecondHalf(pass, g.Syntax(wait)) || inRunnable && slices.ContainsFunc(calls, skips) {
		return SkipsLastWork
	}
	return ""
}

// skipsSecondHalf reports whether a wait is followed by a release, or by a step that acts on the
// same thing as one ahead of it. The ways out of its loop follow it too:
//
//	mu.Lock(); for { if done { mu.Unlock(); return }; wait }
func skipsSecondHalf(pass *analysis.Pass, wait ast.Node) bool {
	_, body := source.Func(source.Path(pass, wait))
	loop := outermostLoop(pass, wait)
	begun := map[string]ast.Node{}
	for _, step := range stepsIn(pass, body) {
		first := begun[step.subject]
		switch {
		case step.Pos() > wait.Pos():
			if !step.needsContext && (step.releases || first != nil) {
				return true
			}
		case first == nil:
			begun[step.subject] = step
		case !step.needsContext && first.Pos() < loop.Pos() && source.Contains(loop, step) && leavesRound(pass, step.Node):
			return true
		}
	}
	return false
}

// outermostLoop returns that of a node's function, or the node if it is in none.
func outermostLoop(pass *analysis.Pass, inner ast.Node) ast.Node {
	path := source.Path(pass, inner)
	_, body := source.Func(path)
	for _, n := range path[:slices.Index(path, ast.Node(body))] {
		switch n.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			inner = n
		}
	}
	return inner
}

// leavesRound reports whether the block of a step ends in a return or a jump.
func leavesRound(pass *analysis.Pass, step ast.Node) bool {
	_, list := source.Statement(source.Path(pass, step))
	return source.Terminator(list) != nil
}

// skipsLastSteps reports whether anything that could still succeed follows a call and the loop around
// it, or is what that loop does at the context's end.
func skipsLastSteps(pass *analysis.Pass, call ast.Node) bool {
	_, body := source.Func(source.Path(pass, call))
	loop := outermostLoop(pass, call)
	return slices.ContainsFunc(stepsIn(pass, body), func(step waitStep) bool {
		if step.needsContext || source.Contains(step, call) {
			return false
		}
		return step.Pos() >= loop.End() || source.Contains(loop, step) && slices.ContainsFunc(source.Path(pass, step.Node), func(n ast.Node) bool { return isForContextsEnd(pass, n) })
	})
}

// isDelay reports whether a call is a sleep that its function starts with, logging aside, so that
// nothing has begun which would have to be finished.
func isDelay(pass *analysis.Pass, call ast.Node) bool {
	path := source.Path(pass, call)
	_, body := source.Func(path)
	stmt, _ := source.Statement(path)
	i := slices.Index(body.List, stmt)
	return i >= 0 && onlyTells(pass, &ast.BlockStmt{List: body.List[:i+1]})
}

// isForContextsEnd reports whether a select's case or an if statement asks about a context.
func isForContextsEnd(pass *analysis.Pass, n ast.Node) bool {
	switch n := n.(type) {
	case *ast.CommClause:
		return n.Comm != nil && AsksContext(pass, n.Comm)
	case *ast.IfStmt:
		return AsksContext(pass, n.Cond) || n.Init != nil && AsksContext(pass, n.Init)
	}
	return false
}

// AsksContext reports whether code calls a context's Done or Err.
func AsksContext(pass *analysis.Pass, code ast.Node) bool {
	for n := range ast.Preorder(code) {
		if id, ok := n.(*ast.Ident); ok && model.Of(model.SymbolOf(pass.TypesInfo.Uses[id])).Has(model.DoneChannel, model.AskContext) {
			return true
		}
	}
	return false
}

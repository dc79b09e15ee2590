package cancelfix

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/harmless"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/testexec"
)

// Wait returns the fix that has the Stops reported at one place wait, for a bounded time, until
// their one manager's goroutine has ended. Each start gets a channel of its own, so none is closed twice.
func Wait(pass *analysis.Pass, g *callgraph.Graph, finding ast.Node, stops []*testexec.Stop) edit.Result {
	e := newEditor(pass, g, finding)
	run := stops[0].Unawaited[0]
	launch, _ := e.anchorAt(run.Start.Find(func(n *mir.Node) bool { return n.Op == mir.Go }), nowhere)
	goroutine, _ := launch.stmt.(*ast.GoStmt)
	stop, anchored := e.stopAnchor(stops[0], stops[0].Site(g.Unit, stops[0].Unawaited), run)
	switch {
	case slices.ContainsFunc(stops, func(s *testexec.Stop) bool {
		return len(s.Unawaited) > 1 || s.Unawaited[0].Start.Node != run.Start.Node
	}):
		return edit.Withhold("this Stop meets several managers")
	case goroutine == nil:
		return edit.Withhold("the manager's go statement is not in this file")
	case !anchored || !run.EndsBefore(stop.Trace):
		return e.withhold("no place in this file lies between the cancel and Stop")
	case !e.canWrap(goroutine):
		return edit.Withhold("the go statement's arguments may change before a closure would read them")
	}
	at, ok := e.sharedVariable(launch, stop, run)
	if !ok {
		return e.withhold("the start and Stop share no scope in this file")
	}
	done, checks := e.FreshName(at.before.Pos(), "managerDone"), ""
	if at.before == launch.stmt || at.local && launch.path[1] == source.Path(pass, at.before)[1] && !launch.Node.Block.InLoop {
		e.InsertBefore(at.before, done+" := make(chan struct{})")
	} else {
		e.declareAt(at, done, "chan struct{}")
		e.InsertBefore(goroutine, done+" = make(chan struct{})")
		checks = done + " != nil"
	}
	if literal, ok := goroutine.Call.Fun.(*ast.FuncLit); ok {
		e.InsertBefore(literal.Body.List[0], "defer close("+done+")")
	} else {
		e.Insert(goroutine.Call.Pos(), "func() {\ndefer close("+done+")\n")
		e.Insert(goroutine.End(), "\n}()")
	}
	after, second := e.Qualified(stop.stmt.Pos(), "time", "After"), e.Qualified(stop.stmt.Pos(), "time", "Second")
	e.runAhead(stop, harmless.UnderNilChecks(checks, fmt.Sprintf("select {\ncase <-%s:\ncase <-%s(30 * %s):\n}", done, after, second)), "")
	return e.Done("Wait for the manager before Stop")
}

// canWrap reports whether `go f(x)` means the same as `go func() { f(x) }()`.
func (e *editor) canWrap(goroutine *ast.GoStmt) bool {
	if _, isLiteral := goroutine.Call.Fun.(*ast.FuncLit); isLiteral {
		return true
	}
	for n := range ast.Preorder(goroutine.Call) {
		id, _ := n.(*ast.Ident)
		if v, ok := e.pass.TypesInfo.Uses[id].(*types.Var); ok && !v.IsField() && source.Assignments(e.pass, v) > 1 {
			return false
		}
	}
	return true
}

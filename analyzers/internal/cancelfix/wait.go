package cancelfix

import (
	"fmt"
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/testexec"
)

// Wait returns the fix that has the Stops reported at one place wait, for a bounded time, until
// their one manager's goroutine has ended. It returns nil if they meet several.
func Wait(pass *analysis.Pass, g *callgraph.Graph, finding ast.Node, stops []*testexec.Stop) edit.Result {
	e := newEditor(pass, g, finding)
	run := stops[0].Unawaited[0]
	launch, launched := e.anchorAt(run.Start.Find(func(n *mir.Node) bool { return n.Op == mir.Go }), nowhere)
	stop, anchored := e.stopAnchor(stops[0], stops[0].Site(g.Unit, stops[0].Unawaited), run)
	several := slices.ContainsFunc(stops, func(s *testexec.Stop) bool {
		return len(s.Unawaited) > 1 || s.Unawaited[0].Start.Node != run.Start.Node
	})
	if !launched || !anchored || several || launch.Node.Block.InLoop || !run.EndsBefore(stop.Trace) {
		return edit.Result{}
	}
	goroutine, _ := launch.stmt.(*ast.GoStmt)
	at, fn := e.commonScopeOf(launch, stop), launch.Node.Func()
	together := fn.Encloses(stop.Node.Func()) && launch.SameCall(stop.Trace, fn)
	if once := g.Closed() && len(e.timeline.Through(launch.Node)) == 1; goroutine == nil || !together && !once {
		return edit.Result{}
	}
	done := e.FreshName(at.before.Pos(), "managerDone")
	if at.local {
		e.InsertBefore(at.before, done+" := make(chan struct{})")
	} else {
		e.InsertBefore(at.before, "var "+done+" = make(chan struct{})\n")
	}
	if literal, ok := goroutine.Call.Fun.(*ast.FuncLit); ok {
		e.InsertBefore(literal.Body.List[0], "defer close("+done+")")
	} else {
		e.Insert(goroutine.Call.Pos(), "func() {\ndefer close("+done+")\n")
		e.Insert(goroutine.End(), "\n}()")
	}
	after, second := e.Qualified(stop.stmt.Pos(), "time", "After"), e.Qualified(stop.stmt.Pos(), "time", "Second")
	e.runAhead(stop, fmt.Sprintf("select {\ncase <-%s:\ncase <-%s(30 * %s):\n}", done, after, second), "")
	return e.Done("Wait for the manager before Stop")
}

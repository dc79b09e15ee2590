package queueshutdown

import (
	"cmp"
	"fmt"
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/harmless"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// shutDown ends the queue with the function that runs its workers. That defers the call if it
// returns when told to stop; if it waits for the workers or leaves them behind, a goroutine makes the call.
func shutDown(pass *analysis.Pass, g *callgraph.Graph, leak Leak) edit.Result {
	run, ok := leak.Run(g)
	switch {
	case !ok:
		return edit.Withhold("the function that starts the workers is not seen to be told when to stop")
	case !g.Here(leak.Made) || !g.Here(run.Start):
		return edit.Withhold("the queue is made in one package and run in another")
	}
	if why := cmp.Or(
		harmless.RunsOnce(g, run.Start.Func(), leak.Made, leak.leads(g)),
		harmless.RunsAllWorkers(run.Start.Func(), leak.takes(), leak.leads(g)),
	); why != "" {
		return edit.Withhold(why)
	}
	stmt := insertionPoint(pass, g, leak, run.Start)
	queue, ok := nameOf(pass, g, leak, run.Start, stmt)
	if !ok {
		return edit.Withhold("the function that runs the workers cannot name the queue's ShutDown")
	}
	fix, checks := edit.New(pass, g.Syntax(leak.Made)), harmless.NilChecks(pass, queue, stmt, false)
	if run.Stop == nil {
		line := harmless.UnderNilChecks(checks, "defer "+queue.Text+".ShutDown()")
		if other := deferAhead(pass, stmt); other != nil {
			fix.InsertAfter(other, line)
		} else {
			fix.InsertBefore(stmt, line)
		}
		return fix.Done("Defer the queue's ShutDown")
	}
	stop, ok := edit.NameAt(pass, g, run.Stop, stmt.Pos())
	if !ok {
		return edit.Withhold("the context or stop channel has no name where the workers start")
	}
	if run.Stop.Kind == mir.Context {
		stop.Text += ".Done()"
	}
	fix.InsertBefore(stmt, harmless.UnderNilChecks(checks, fmt.Sprintf("go func() {\n<-%s\n%s.ShutDown()\n}()", stop.Text, queue.Text)))
	return fix.Done("Shut the queue down when told to stop")
}

// insertionPoint returns the statement to go ahead of. That is the function's first that is no defer, if
// the queue is there already and the workers are sure to start. Otherwise it is the one that starts
// them, so that the same guards hold:
//
//	if c == nil || !c.started.CompareAndSwap(false, true) { return }
//	defer c.queue.ShutDown()
//	for range workers { go c.work() }
func insertionPoint(pass *analysis.Pass, g *callgraph.Graph, leak Leak, start *mir.Node) ast.Stmt {
	path := source.Path(pass, g.Syntax(start))
	_, body := source.Func(path)
	starter, _ := source.Statement(path)
	for i, n := range path[:slices.Index(path, ast.Node(body))] {
		switch n.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			starter, _ = source.Statement(path[i:])
		}
	}
	isLate := slices.ContainsFunc(slices.Collect(g.Outward(leak.Made)), func(n *mir.Node) bool { return n.Func() == start.Func() })
	index := slices.Index(body.List, starter)
	if isLate || index < 0 || slices.ContainsFunc(body.List[:index], source.MayReturn) {
		return starter
	}
	return body.List[slices.IndexFunc(body.List, func(s ast.Stmt) bool {
		_, deferred := s.(*ast.DeferStmt)
		return !deferred || s == starter
	})]
}

// deferAhead returns the statement right ahead of another if that is a defer, and otherwise nil.
func deferAhead(pass *analysis.Pass, stmt ast.Stmt) *ast.DeferStmt {
	_, list := source.Statement(source.Path(pass, stmt))
	deferred, _ := list[max(0, slices.Index(list, stmt)-1)].(*ast.DeferStmt)
	return deferred
}

func nameOf(pass *analysis.Pass, g *callgraph.Graph, leak Leak, start *mir.Node, at ast.Stmt) (edit.Name, bool) {
	if source.Contains(at, g.Syntax(leak.Made)) {
		return edit.Name{}, false
	}
	for _, held := range []*mir.Node{leak.Made.Result(0), leak.Holder, leak.Param(start.Func())} {
		if held == nil {
			continue
		}
		if name, ok := edit.NameAt(pass, g, held, at.Pos()); ok && model.CanShutDown(name.Var.Type()) {
			return name, true
		}
	}
	return edit.Name{}, false
}

package queueshutdown

import (
	"fmt"
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// shutDown ends the queue with the function that runs its workers. That defers the call if it
// returns when told to stop; if it waits for the workers, a goroutine has to make the call.
func shutDown(pass *analysis.Pass, g *callgraph.Graph, leak Leak) edit.Result {
	run, ok := leak.Run(g)
	if !ok || !g.Here(leak.Made) || !g.Here(run.Start) {
		return edit.Result{}
	}
	stmt := insertionPoint(pass, g, leak, run.Start)
	queue, ok := nameOf(pass, g, leak, run.Start, stmt)
	if !ok {
		return edit.Result{}
	}
	fix := edit.New(pass, g.Syntax(leak.Made))
	if run.Stop == nil {
		line := fmt.Sprintf("defer %s.ShutDown()", queue)
		if other := deferAhead(pass, stmt); other != nil {
			fix.InsertAfter(other, line)
		} else {
			fix.InsertBefore(stmt, line)
		}
		return fix.Done("Defer the queue's ShutDown")
	}
	stop, ok := edit.NameAt(pass, g, run.Stop, stmt.Pos())
	if !ok {
		return edit.Result{}
	}
	if run.Stop.Kind == mir.Context {
		stop.Text += ".Done()"
	}
	fix.InsertBefore(stmt, fmt.Sprintf("go func() {\n<-%s\n%s.ShutDown()\n}()", stop.Text, queue))
	return fix.Done("Shut the queue down when told to stop")
}

// insertionPoint returns the statement to go ahead of: the function's first that is no defer or,
// where the queue is not there yet, the one that starts the workers.
func insertionPoint(pass *analysis.Pass, g *callgraph.Graph, leak Leak, start *mir.Node) ast.Stmt {
	_, body := source.Func(source.Path(pass, g.Syntax(start)))
	for made := range g.Outward(leak.Made) {
		if made.Func() == start.Func() {
			return body.List[slices.IndexFunc(body.List, func(s ast.Stmt) bool { return source.Contains(s, g.Syntax(start)) })]
		}
	}
	return body.List[max(0, slices.IndexFunc(body.List, func(s ast.Stmt) bool {
		_, deferred := s.(*ast.DeferStmt)
		return !deferred
	}))]
}

// deferAhead returns the statement right ahead of another if that is a defer, and otherwise nil.
func deferAhead(pass *analysis.Pass, stmt ast.Stmt) *ast.DeferStmt {
	_, list := source.Statement(source.Path(pass, stmt))
	deferred, _ := list[max(0, slices.Index(list, stmt)-1)].(*ast.DeferStmt)
	return deferred
}

func nameOf(pass *analysis.Pass, g *callgraph.Graph, leak Leak, start *mir.Node, at ast.Stmt) (string, bool) {
	if source.Contains(at, g.Syntax(leak.Made)) {
		return "", false
	}
	for _, held := range []*mir.Node{leak.Made.Result(0), leak.Holder, leak.Param(start.Func())} {
		if held == nil {
			continue
		}
		if name, ok := edit.NameAt(pass, g, held, at.Pos()); ok && model.CanShutDown(name.Var.Type()) {
			return name.Text, true
		}
	}
	return "", false
}

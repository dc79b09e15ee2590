// Package envtestmask reports an envtest Stop whose failure is retried away or discarded.
package envtestmask

import (
	_ "embed"
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/testexec"
)

//go:embed doc.md
var doc string

// Analyzer is the envtestmask rule.
var Analyzer = report.Rule("envtestmask", doc, check, callgraph.Analyzer, testexec.Analyzer)

const (
	retried = "Stop is retried, and a second call succeeds only because the first killed the API server, which hides a watch left open; " +
		"call it once and check its error"
	discarded = "Stop's error is discarded, which hides a watch left open and the 20s that it costs; check the error"
)

func check(pass *report.Pass) {
	for _, g := range callgraph.Of(pass.Pass) {
		timeline := testexec.Of(pass.Pass, g)
		for _, stop := range timeline.Stops {
			retry := stop.At.CallWith(model.CallAgain)
			if stop.At.Node.Op == mir.Closure && stop.At.Node.Users[0].Does(model.CallAgain) {
				retry = &testexec.Trace{Node: stop.At.Node.Users[0]}
			}
			if at := stop.At.Syntax(g); retry != nil && g.Here(retry.Node) {
				fix := unlessItFails(timeline, stop.At.Node, dropRetry(pass.Pass, g.Syntax(retry.Node), at))
				pass.Add(report.Finding{At: at, Message: retried, Fix: fix})
			}
		}
		stops := g.Calls(model.StopEnvtest)
		for _, stop := range stops {
			if call, ok := g.SyntaxHere(stop.Call).(*ast.CallExpr); ok && !timeline.IsPending(g, stop.Call) {
				checkCall(pass, timeline, stop.Call, call, stops)
			}
		}
	}
}

func checkCall(pass *report.Pass, timeline *testexec.Timeline, n *mir.Node, call *ast.CallExpr, stops []mir.Target) {
	path := source.Path(pass.Pass, call)
	failed := failureBefore(n.Block)
	add := func(message string, first *mir.Node, fix edit.Result) {
		pass.Add(report.Finding{At: call, Message: message, Fix: unlessItFails(timeline, first, fix)})
	}
	switch loop := retryLoop(pass.Pass, path); {
	case loop != nil:
		add(retried, n, dropLoop(pass.Pass, loop, call))
	case failed != nil:
		if i := slices.IndexFunc(stops, func(first mir.Target) bool { return first.Call.Block == failed }); i >= 0 {
			add(retried, stops[i].Call, dropSecondCall(pass.Pass, path))
		} else {
			pass.Silent(call, "this Stop is on a path that has already failed")
		}
	case isDiscarded(path[1]):
		add(discarded, n, checkError(pass.Pass, path))
	case !slices.ContainsFunc(timeline.Stops, func(s *testexec.Stop) bool { return s.At.Node == n && s.At.CallWith(model.CallAgain) != nil }):
		pass.Silent(call, "Stop is not seen to be retried, and its error is used")
	}
}

// failureBefore returns the block whose error is the only way to this one, or nil.
func failureBefore(block *mir.Block) *mir.Block {
	for ; len(block.Preds) == 1; block = block.Preds[0] {
		if pred := block.Preds[0]; pred.OnError && pred.Succs[0] == block {
			return pred
		}
	}
	return nil
}

// retryLoop returns the loop that calls Stop on the same environment at each turn, and can end early.
func retryLoop(pass *analysis.Pass, path []ast.Node) ast.Stmt {
	for _, n := range path {
		switch loop := n.(type) {
		case *ast.FuncLit:
			return nil
		case *ast.ForStmt, *ast.RangeStmt:
			method, _ := path[0].(*ast.CallExpr).Fun.(*ast.SelectorExpr)
			if method != nil && edit.SameAt(pass, method.X, loop.Pos()) && !startsAnew(pass, loop) {
				return loop.(ast.Stmt)
			}
			return nil
		}
	}
	return nil
}

func startsAnew(pass *analysis.Pass, loop ast.Node) bool {
	for n := range ast.Preorder(loop) {
		if id, ok := n.(*ast.Ident); ok && model.Of(model.SymbolOf(pass.TypesInfo.Uses[id])).Has(model.StartEnvtest) {
			return true
		}
	}
	return false
}

func isDiscarded(parent ast.Node) bool {
	switch parent := parent.(type) {
	case *ast.ExprStmt, *ast.DeferStmt, *ast.GoStmt:
		return true
	case *ast.AssignStmt:
		id, ok := parent.Lhs[0].(*ast.Ident)
		return ok && len(parent.Lhs) == 1 && id.Name == "_"
	}
	return false
}

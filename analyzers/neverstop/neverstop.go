// Package neverstop reports informers, controllers, loops, Runnables and goroutines that outlive their context.
package neverstop

import (
	_ "embed"
	"go/ast"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/testexec"
)

//go:embed doc.md
var doc string

// Analyzer is the neverstop rule.
var Analyzer = report.Rule("neverstop", doc, check, callgraph.Analyzer, testexec.Analyzer)

const deadRange = "nothing is ever sent on a context's Done channel, so the body of this range never runs; " +
	"receive from it once, and then do the work"

func check(pass *report.Pass) {
	for _, g := range callgraph.Of(pass.Pass) {
		checkStarts(pass, g)
		checkHangs(pass, g)
		checkRanges(pass, g)
	}
}

func checkRanges(pass *report.Pass, g *callgraph.Graph) {
	for _, n := range ctxflow.DeadRanges(g) {
		if loop, ok := g.Syntax(n).(*ast.RangeStmt); ok && len(loop.Body.List) > 0 {
			pass.Add(report.Finding{At: report.Line(pass.Pass, g, n), Message: deadRange, Fix: edit.Withhold("it would run code that has never run")})
		}
	}
}

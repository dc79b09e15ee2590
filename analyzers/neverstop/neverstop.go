// Package neverstop reports informers, controllers, loops and Runnables that outlive their context.
package neverstop

import (
	_ "embed"
	"go/ast"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/testexec"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

//go:embed doc.md
var doc string

// Analyzer is the neverstop rule.
var Analyzer = report.Rule("neverstop", doc, check, callgraph.Analyzer, testexec.Analyzer)

const (
	stuckRunnable = "this Runnable loops or serves with nothing that its context's end would stop, " +
		"so shutdown waits out the manager's grace period and fails; end the loop, or shut the server down, when the context is done"
	deadRange = "nothing is ever sent on a context's Done channel, so the body of this range never runs; " +
		"receive from it once, and then do the work"
)

func check(pass *report.Pass) {
	for _, g := range callgraph.Of(pass.Pass) {
		checkStarts(pass, g)
		checkRunnables(pass, g)
		checkRanges(pass, g)
	}
}

func checkRunnables(pass *report.Pass, g *callgraph.Graph) {
	evidence := func(_ *callgraph.Graph, hang ctxflow.Hang) report.Evidence {
		return report.Evidence{Origin: hang.At, Via: hang.Site}
	}
	for site := range report.Owned(g, ctxflow.Hangs, evidence) {
		finding := report.Finding{At: g.Syntax(site), Message: stuckRunnable, Fix: edit.Withhold("how a Runnable winds down is its own design")}
		if site.Op == mir.Loop {
			finding.At = loopAround(pass.Pass, g.Syntax(site))
		}
		pass.Add(finding)
	}
}

func checkRanges(pass *report.Pass, g *callgraph.Graph) {
	if !g.Unit.Effects.Has(model.DoneChannel) {
		return
	}
	isDone := func(n *mir.Node) bool { return ctxflow.Maker(g, n).Does(model.DoneChannel) }
	for _, fn := range g.Unit.Funcs() {
		for n := range fn.Nodes() {
			loop, ok := g.Syntax(n).(*ast.RangeStmt)
			if ok && n.Op == mir.Receive && len(loop.Body.List) > 0 &&
				!slices.ContainsFunc(g.Origins(n.Args[0], nil), func(o valueflow.Origin) bool { return !isDone(o.Node) }) {
				pass.Add(report.Finding{At: header(loop), Message: deadRange, Fix: edit.Withhold("it would run code that has never run")})
			}
		}
	}
}

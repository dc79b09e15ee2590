// Package envteststop reports an envtest Stop that runs before what watches the API server is cancelled.
package envteststop

import (
	_ "embed"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/cancelfix"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/testexec"
)

//go:embed doc.md
var doc string

// Analyzer is the envteststop rule.
var Analyzer = report.Rule("envteststop", doc, check, callgraph.Analyzer, testexec.Analyzer)

func check(pass *report.Pass) {
	for _, g := range callgraph.Of(pass.Pass) {
		late := func(stop *testexec.Stop) []*testexec.Run { return stop.Late }
		pass.Explain(func() {
			testexec.Of(pass.Pass, g).ExplainStops(g, late, (*testexec.Stop).WhyNotLate, pass.Silent)
		})
		for site, stops := range report.OwnedStops(pass, g, late) {
			run := stops[0].Late[0]
			pass.Add(report.Finding{
				At: g.Syntax(site), Origins: report.OriginAt(stops[0].At.Node),
				Message: "envtest is stopped while a " + run.Subject() + " still runs, so Stop can wait 20s for the API server and fail; " +
					"cancel its context before Stop",
				Related: related(g, run),
				Fix:     cancelfix.Late(pass.Pass, g, g.Syntax(site), stops),
			})
		}
	}
}

func related(g *callgraph.Graph, run *testexec.Run) []report.Place {
	places := []report.Place{{At: run.Start.Syntax(g), Message: "it is started here"}}
	for _, l := range run.Lifetimes() {
		switch {
		case l.OfTest():
			return append(places, report.Place{At: l.Made.Syntax(g), Message: "this context ends only after Stop has run"})
		case l.HasCancel() && len(l.Cancels) == 0:
			return append(places, report.Place{At: l.Made.Syntax(g), Message: "its context is made here, and teardown never cancels it"})
		case l.HasCancel():
			return append(places,
				report.Place{At: l.Made.Syntax(g), Message: "its context is made here"},
				report.Place{At: l.Cancels[0].Syntax(g), Message: "this cancel runs only after Stop"})
		}
	}
	return places
}

// Package managerwait reports an envtest Stop that does not wait for a cancelled manager to end.
package managerwait

import (
	_ "embed"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/cancelfix"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/testexec"
)

//go:embed doc.md
var doc string

// Analyzer is the managerwait rule.
var Analyzer = report.Rule("managerwait", doc, check, callgraph.Analyzer, testexec.Analyzer)

func check(pass *report.Pass) {
	for _, g := range callgraph.Of(pass.Pass) {
		unawaited := func(stop *testexec.Stop) []*testexec.Run { return stop.Unawaited }
		pass.Explain(func() {
			testexec.Of(pass.Pass, g).ExplainStops(g, unawaited, (*testexec.Stop).WhyAwaited, pass.Silent)
		})
		for site, stops := range report.OwnedStops(pass, g, unawaited) {
			pass.Add(report.Finding{
				At: g.Syntax(site), Origins: report.OriginAt(stops[0].At.Node),
				Message: "envtest is stopped without waiting for the cancelled manager, so a reconcile in flight races the teardown; " +
					"wait, with a bound, until Start has returned",
				Related: []report.Place{{At: stops[0].Unawaited[0].Start.Syntax(g), Message: "the manager is started here"}},
				Fix:     cancelfix.Wait(pass.Pass, g, g.Syntax(site), stops),
			})
		}
	}
}

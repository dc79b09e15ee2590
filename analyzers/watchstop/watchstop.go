// Package watchstop reports a watch that is abandoned while it is open.
package watchstop

import (
	_ "embed"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
)

//go:embed doc.md
var doc string

// Analyzer is the watchstop rule.
var Analyzer = report.Rule("watchstop", doc, check, callgraph.Analyzer)

const problem = "this watch is left without Stop while it is open, so each pass leaks "

func check(pass *report.Pass) {
	g := callgraph.Of(pass.Pass)[0]
	abandoned := func(g *callgraph.Graph) []watch {
		return slices.DeleteFunc(watches(g), func(w watch) bool { return w.leftAt == nil })
	}
	evidence := func(_ *callgraph.Graph, w watch) report.Evidence { return report.Evidence{Origin: w.call} }
	for site, w := range report.Owned(g, abandoned, evidence) {
		finding := report.Finding{At: g.Syntax(site), Origins: report.OriginAt(w.call), Message: problem + "a connection", Fix: deferStop(pass.Pass, g, w), Related: []report.Place{
			{At: g.Syntax(w.leftAt), Message: "it is left here"},
		}}
		if w.isCancelled {
			finding.Level, finding.Message = report.Warning, problem+"a goroutine, even when its context is cancelled"
		}
		if w.call.Block.InLoop {
			finding.Message += "; call its Stop at the end of each round"
		} else {
			finding.Message += "; defer its Stop"
		}
		pass.Add(finding)
	}
	pass.Explain(func() {
		for _, w := range watches(g) {
			pass.Silent(g.SyntaxHere(w.call), w.excuse)
		}
	})
}

// Package queueshutdown reports a workqueue whose workers never end.
package queueshutdown

import (
	_ "embed"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
)

//go:embed doc.md
var doc string

// Analyzer is the queueshutdown rule.
var Analyzer = report.Rule("queueshutdown", doc, check, callgraph.Analyzer)

const message = "this workqueue is never shut down, so its workers stay blocked in Get after the controller has stopped; " +
	"call its ShutDown when the controller is told to stop"

func check(pass *report.Pass) {
	for _, g := range callgraph.Of(pass.Pass) {
		for site, leak := range report.Owned(g, leaks, evidence) {
			pass.Add(report.Finding{At: g.Syntax(site), Message: message, Fix: shutDown(pass.Pass, g, leak), Related: []report.Place{
				{At: g.SyntaxHere(leak.Get), Message: "a worker waits here"},
			}})
		}
		pass.Explain(func() {
			for _, q := range queues(g) {
				_, why := follow(g, q)
				pass.Silent(g.SyntaxHere(q.made), why)
			}
		})
	}
}

// evidence gives an imported queue to the unit that runs its workers, tests aside.
func evidence(g *callgraph.Graph, leak Leak) report.Evidence {
	if !g.Here(leak.Made) && (g.Unit.IsTestCode() || len(g.Gates(leak.Start, nil)) == 0) {
		return report.Evidence{}
	}
	return report.Evidence{Origin: leak.Made}
}

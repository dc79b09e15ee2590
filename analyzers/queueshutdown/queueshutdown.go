// Package queueshutdown reports a workqueue or FIFO whose workers never end.
package queueshutdown

import (
	_ "embed"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
)

//go:embed doc.md
var doc string

// Analyzer is the queueshutdown rule.
var Analyzer = report.Rule("queueshutdown", doc, check, callgraph.Analyzer)

const message = "this workqueue is never shut down, so its workers stay blocked in Get after the controller has stopped; " +
	"call its ShutDown when the controller is told to stop"

const fifoMessage = "this FIFO is never closed, so its workers stay blocked in Pop after the controller has stopped; " +
	"call its Close when the controller is told to stop, and let the workers return on ErrFIFOClosed"

func check(pass *report.Pass) {
	for _, g := range callgraph.Of(pass.Pass) {
		for site, leak := range report.Owned(g, leaks, evidence) {
			finding := report.Finding{At: g.Syntax(site), Origins: report.OriginAt(leak.Made), Related: []report.Place{
				{At: g.SyntaxHere(leak.Get), Message: "a worker waits here"},
			}}
			if leak.FIFO {
				finding.Message, finding.Fix = fifoMessage, edit.Withhold("a worker that does not return on ErrFIFOClosed would spin")
			} else {
				finding.Message, finding.Fix = message, shutDown(pass.Pass, g, leak)
			}
			pass.Add(finding)
		}
		pass.Explain(func() {
			for _, q := range queues(g) {
				_, why := follow(g, q)
				pass.Silent(g.SyntaxHere(q.made), why)
			}
		})
	}
}

// evidence gives an imported queue to the unit that runs its workers, tests aside. A queue that a test
// makes counts only if that test code starts the workers too: most often it just fills a controller's field.
func evidence(g *callgraph.Graph, leak Leak) report.Evidence {
	if g.Unit.IsTestCode() && (!g.Here(leak.Made) || !g.Here(leak.Start)) || !g.Here(leak.Made) && len(g.Gates(leak.Start, nil)) == 0 {
		return report.Evidence{}
	}
	return report.Evidence{Origin: leak.Made}
}

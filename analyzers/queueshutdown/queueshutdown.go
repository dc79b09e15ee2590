// Package queueshutdown reports a workqueue whose workers never end.
package queueshutdown

import (
	_ "embed"
	"slices"
	"sync"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/queues"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
)

//go:embed doc.md
var doc string

// Analyzer is the queueshutdown rule.
var Analyzer = report.Rule("queueshutdown", doc, check, flow.Analyzer)

const message = "this workqueue is never shut down, so its workers stay blocked in Get after the controller has stopped; " +
	"defer its ShutDown in the function that runs them"

func check(pass *report.Pass) {
	for _, g := range flow.Of(pass.Pass).Graphs() {
		imported := sync.OnceValue(func() []queues.Leak { return queues.Leaks(g.Imports()) })
		for _, leak := range queues.Leaks(g) {
			// An imported queue is this unit's if it runs the workers, and if nothing below could tell.
			isRepeat := func(other queues.Leak) bool { return other.Made == leak.Made }
			if !g.Here(leak.Made) && (g.Unit.IsTestCode() || g.Gate(leak.Start) == nil || slices.ContainsFunc(imported(), isRepeat)) {
				continue
			}
			if site := g.Syntax(g.Gate(leak.Made)); site != nil {
				pass.Add(report.Finding{At: site, Message: message, Fix: shutDown(pass.Pass, g, leak), Related: []report.Place{
					{At: g.SyntaxHere(leak.Get), Message: "a worker waits here"},
				}})
			}
		}
	}
}

// Package queueshutdown reports a workqueue whose workers never end.
package queueshutdown

import (
	_ "embed"
	"slices"
	"sync"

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
		imported := sync.OnceValue(func() []Leak { return Leaks(g.Imports()) })
		for _, leak := range Leaks(g) {
			// An imported queue is this unit's if it runs the workers, and if nothing below could tell.
			isRepeat := func(other Leak) bool { return other.Made == leak.Made }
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

// Package stoperr reports an orderly stop that is treated as a failure.
package stoperr

import (
	_ "embed"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
)

//go:embed doc.md
var doc string

// Analyzer is the stoperr rule.
var Analyzer = report.Rule("stoperr", doc, check, callgraph.Analyzer, fatesAnalyzer)

func check(pass *report.Pass) {
	g := callgraph.Of(pass.Pass)[0]
	for _, stop := range pass.ResultOf[fatesAnalyzer].([]fate) {
		at := g.Syntax(stop.call)
		switch {
		case at == nil:
		case stop.exit == nil:
			pass.Silent(at, stop.excuse)
		default:
			pass.Add(report.Finding{
				At: at, Origins: report.OriginAt(stop.origin), CuredHere: true, Message: message(stop), Fix: excuseSentinel(pass.Pass, g, stop),
				Related: []report.Place{{At: stop.exit, Message: "it ends the process here"}},
			})
		}
	}
}

func message(stop fate) string {
	if stop.origin.Does(model.AskContext) {
		return "this is context.Canceled after every orderly stop, and it ends the process as a failure; treat it as success"
	}
	subject := "this returns"
	if stop.call != stop.origin {
		subject = stop.origin.Func().Title() + " passes on"
	}
	return subject + " http.ErrServerClosed as soon as the server is told to stop, and that ends the process as a failure, " +
		"even in mid-drain; excuse that error, and wait until Shutdown has returned"
}

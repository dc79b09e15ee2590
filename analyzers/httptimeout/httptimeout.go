// Package httptimeout reports an HTTP request that nothing can end.
package httptimeout

import (
	_ "embed"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
)

//go:embed doc.md
var doc string

// Analyzer is the httptimeout rule.
var Analyzer = report.Rule("httptimeout", doc, check, callgraph.Analyzer)

var strict bool

func init() {
	Analyzer.Flags.BoolVar(&strict, "strict", false, "in reconciler code, also report a request whose context can end but has no deadline")
}

const (
	endless = "this request has no timeout and no context that can end, so a server that never answers blocks it for ever, and shutdown too; " +
		"send it with a context that has a deadline, or through a client of its own with a Timeout"
	noDeadline = "this request has no timeout and its context no deadline, so a server that never answers holds the worker until shutdown; " +
		"give the context a deadline"
)

func check(pass *report.Pass) {
	g := callgraph.Of(pass.Pass)[0]
	if g.Unit.IsTestCode() || !g.Unit.Effects.Has(model.SendsHTTP) {
		return
	}
	for _, send := range g.Calls(model.SendsHTTP) {
		at := g.SyntaxHere(send.Call)
		if at == nil {
			continue
		}
		roles := g.RolesAt(send.Call, nil)
		context, seen := contextOf(g, send)
		switch why := whatBoundsClient(g, send); {
		case g.Unit.Main && roles&(callgraph.Reconciles|callgraph.Runs) == 0:
			pass.Silent(at, "it is in package main, outside reconciler code and Runnables")
		case why != "":
			pass.Silent(at, why)
		case !seen:
			pass.Silent(at, "the request comes from code that is not in view")
		case context == cannotEnd:
			pass.Add(report.Finding{At: at, Message: endless})
		case context == hasDeadline || roles&callgraph.Reconciles == 0:
			pass.Silent(at, "the request's context can end")
		case strict:
			pass.Add(report.Finding{At: at, Level: report.Warning, Message: noDeadline})
		default:
			pass.Withhold(at)
			pass.Silent(at, "the request's context can end, although it has no deadline; -httptimeout.strict reports that")
		}
	}
}

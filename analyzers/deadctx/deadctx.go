// Package deadctx reports cleanup that runs on a context which has ended.
package deadctx

import (
	_ "embed"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
)

//go:embed doc.md
var doc string

// Analyzer is the deadctx rule.
var Analyzer = report.Rule("deadctx", doc, check, callgraph.Analyzer)

const remedy = "; run it on context.WithoutCancel of that context, with a timeout of its own"

func check(pass *report.Pass) {
	for _, g := range callgraph.Of(pass.Pass) {
		for _, use := range ctxflow.DeadUses(g) {
			if at := g.Syntax(use.Calls[0]); at != nil {
				pass.Add(report.Finding{
					At: at, Origins: report.OriginAt(use.Cleanup), CuredHere: true, Message: problem(g, use) + remedy, Fix: detach(pass.Pass, g, use),
					Related: []report.Place{
						{At: g.Syntax(use.Context), Message: "this is the context that has ended"},
						{At: g.Syntax(use.Cleanup), Message: "this is the cleanup"},
					},
				})
			}
		}
		pass.Explain(func() {
			for _, call := range g.Calls(model.DrainsServer, model.Delete, model.DeleteMany, model.NewRequest) {
				pass.Silent(g.SyntaxHere(call.Call), "its function is not seen to come here only after the context has ended")
			}
		})
	}
}

func problem(g *callgraph.Graph, use ctxflow.DeadUse) string {
	subject := "this context has already ended"
	if derives(g, use.Calls[0]) {
		subject = "this context derives from one that has already ended"
	}
	if use.Cleanup.Does(model.DrainsServer) {
		return subject + ", so Shutdown does not wait for the requests in flight"
	}
	return subject + ", so the cleanup's request is never sent"
}

func derives(g *callgraph.Graph, call *mir.Node) bool {
	return g.Effects(call).Has(model.CancelContext, model.ExpireContext)
}

// Package exitskips reports a main function or Runnable that finishes while its shutdown work still runs.
package exitskips

import (
	_ "embed"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/process"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
)

//go:embed doc.md
var doc string

// Analyzer is the exitskips rule.
var Analyzer = report.Rule("exitskips", doc, check, callgraph.Analyzer)

func check(pass *report.Pass) {
	g := callgraph.Of(pass.Pass)[0]
	for site, skip := range report.Owned(g, process.Skips, evidence) {
		pass.Add(report.Finding{At: g.Syntax(site), Origins: report.OriginAt(skip.At), Message: message(g, skip), Related: []report.Place{
			{At: g.Syntax(skip.Work), Message: "this is what gets cut short"},
		}})
	}
	pass.Explain(func() {
		for _, fn := range g.Unit.Funcs() {
			for n := range fn.Nodes() {
				if ctxflow.Spawns(g, n) {
					pass.Silent(g.Syntax(n), whySilent(g, n))
				}
			}
		}
	})
}

func evidence(_ *callgraph.Graph, skip process.Skip) report.Evidence {
	return report.Evidence{Origin: skip.At}
}

func message(g *callgraph.Graph, skip process.Skip) string {
	if skip.Host == nil {
		return "the process exits on the first signal while the manager still runs, so reconciles are cut off and the lease is kept; " +
			"exit when Start has returned"
	}
	host, goroutine := "main", "this goroutine"
	if g.EntryRole(skip.Host)&callgraph.Runs != 0 {
		host = "the Runnable"
	}
	if !g.Here(skip.At) {
		goroutine = "the goroutine that " + skip.At.Func().Title() + " starts"
	}
	problem := host + " finishes at shutdown without waiting for " + goroutine + ", so "
	switch {
	case skip.Work.Does(model.RunManager):
		return problem + "the manager's reconciles are cut off and its lease is kept; wait until Start has returned"
	case skip.Work.Does(model.DrainsServer):
		return problem + "the requests that Shutdown would let finish are cut off; wait until Shutdown has returned"
	}
	return problem + "the process may end before its cleanup does; wait for it, or clean up before returning"
}

func whySilent(g *callgraph.Graph, spawn *mir.Node) string {
	if joins := ctxflow.MayJoin(g, spawn); len(joins) > 0 {
		return "the goroutine may be awaited at " + joins[0].Where()
	}
	return "the goroutine is not seen to do shutdown work that main or a Runnable leaves behind"
}

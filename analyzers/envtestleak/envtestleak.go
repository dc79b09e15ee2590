// Package envtestleak reports an envtest environment that is started and can never be stopped.
package envtestleak

import (
	_ "embed"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/testexec"
)

//go:embed doc.md
var doc string

// Analyzer is the envtestleak rule.
var Analyzer = report.Rule("envtestleak", doc, check, callgraph.Analyzer, testexec.Analyzer)

const harm = ", so etcd and kube-apiserver outlive the tests; "

func check(pass *report.Pass) {
	for _, g := range callgraph.Of(pass.Pass) {
		timeline := testexec.Of(pass.Pass, g)
		pass.Explain(func() { timeline.ExplainStarts(g, pass.Silent) })
		for _, envs := range report.OwnedLeaks(pass, g) {
			env := envs[0]
			finding := report.Finding{At: env.Start.Syntax(g), Origins: report.OriginAt(env.Start.Node), Fix: fix(pass.Pass, g, timeline, env)}
			switch {
			case env.Guarded != nil:
				finding.Message = "this environment's Stop stands under a condition that is false after a normal run" + harm + "correct the condition"
				finding.Related = []report.Place{{At: g.SyntaxHere(env.Guarded), Message: "this never runs"}}
			case env.Skipped == nil:
				finding.Message = "this environment is never stopped" + harm + "call its Stop in teardown"
			case env.Skipped.Node.Does(model.Exit):
				finding.Message = "this environment's Stop is deferred ahead of an exit, which runs no deferred call" +
					harm + "call Stop before the exit, or return instead"
				finding.Related = []report.Place{{At: env.Skipped.Syntax(g), Message: "the process exits here"}}
			default:
				finding.Message = "this environment's Stop stands behind a Start that never returns" + harm + "move Stop to the teardown"
				finding.Related = []report.Place{{At: env.Skipped.Syntax(g), Message: "this never returns"}}
			}
			pass.Add(finding)
		}
	}
}

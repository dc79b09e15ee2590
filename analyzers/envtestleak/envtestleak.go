// Package envtestleak reports an envtest environment that is started and can never be stopped.
package envtestleak

import (
	_ "embed"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/teardown"
)

//go:embed doc.md
var doc string

// Analyzer is the envtestleak rule.
var Analyzer = report.Rule("envtestleak", doc, check, flow.Analyzer, teardown.Analyzer)

const harm = ", so etcd and kube-apiserver outlive the tests; "

func check(pass *report.Pass) {
	for _, g := range flow.Of(pass.Pass).Graphs() {
		story := teardown.Of(pass.Pass, g)
		for _, env := range story.Envs {
			if !env.Leaks || env.Start.Syntax(g) == nil {
				continue
			}
			finding := report.Finding{At: env.Start.Syntax(g), Fix: fix(pass.Pass, g, story, env)}
			switch {
			case env.Skipped == nil:
				finding.Message = "this environment is never stopped" + harm + "call its Stop in teardown"
			case env.Skipped.Node.Role == kube.Exit:
				finding.Message = "this environment's Stop is deferred ahead of an exit, which runs no deferred call" +
					harm + "return from TestMain instead"
				finding.Related = []report.Place{{At: env.Skipped.Syntax(g), Message: "the process exits here"}}
			default:
				finding.Message = "this environment's Stop stands behind a Start that never returns" + harm + "move Stop to the teardown"
				finding.Related = []report.Place{{At: env.Skipped.Syntax(g), Message: "this never returns"}}
			}
			pass.Add(finding)
		}
	}
}

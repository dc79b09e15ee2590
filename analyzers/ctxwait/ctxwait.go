// Package ctxwait reports waits in reconciler code and Runnables that shutdown cannot interrupt.
package ctxwait

import (
	_ "embed"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/waits"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = report.Rule("ctxwait", doc, check, waits.Analyzer, callgraph.SitesAnalyzer)

func check(pass *report.Pass) {
	for _, wait := range waits.Of(pass.Pass) {
		pass.Add(report.Finding{
			At:      wait.Call.Syntax(),
			Message: message(wait),
			Related: []report.Place{{At: wait.Root, Message: "nothing cancels this context"}},
			Fix:     fix(pass.Pass, wait),
		})
	}
}

func message(wait waits.Wait) string {
	noun, problem, remedy := "backoff", "takes no context", "use a retry that takes the context, or requeue"
	switch wait.Waiting {
	case model.Sleeps:
		noun, problem, remedy = "sleep", "ignores the context", "select on a timer and the context, or requeue"
	case model.Polls:
		noun, remedy = "poll", "use the poll that takes the context"
	case model.PollsUntilDone, model.PollsUntilTimeout:
		noun, problem, remedy = "poll", "runs on a context that shutdown never cancels", "pass it the caller's context"
	}
	subject := "this " + noun
	if wait.Inside != "" {
		subject = "a " + noun + " in " + wait.Inside
	}
	return subject + " " + problem + ", so it holds up shutdown until it ends; " + remedy
}

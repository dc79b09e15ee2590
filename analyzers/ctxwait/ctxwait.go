// Package ctxwait reports waits in reconciler code and Runnables that shutdown cannot interrupt.
package ctxwait

import (
	_ "embed"
	"time"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/waits"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = report.Rule("ctxwait", doc, check, waits.Analyzer, callgraph.Analyzer)

// gracePeriod is how long a manager waits for its Runnables by default.
const gracePeriod = 30 * time.Second

func check(pass *report.Pass) {
	found := waits.Of(pass.Pass)
	if len(found) == 0 {
		return
	}
	g := callgraph.Of(pass.Pass)[0]
	for _, wait := range found {
		f := newFixer(pass.Pass, g, wait)
		if f.isDrainDelay() {
			continue
		}
		fix := f.fix()
		pass.Add(report.Finding{
			At:      f.call,
			Message: problem(wait) + ", so it holds up shutdown until it ends; " + f.remedy(fix.Withheld),
			Related: []report.Place{{At: wait.Root, Message: "nothing cancels this context"}},
			Fix:     fix,
		})
	}
}

// isDrainDelay reports whether a single sleep is meant to delay shutdown, within its grace period:
//
//	<-ctx.Done()
//	time.Sleep(5 * time.Second)
func (f fixer) isDrainDelay() bool {
	return f.wait.Waiting == model.Sleeps && f.wait.Inside == "" && f.node != nil && !f.node.Block.InLoop &&
		f.length(f.call.Args[0]) < gracePeriod && ctxflow.FollowsEnd(f.g, f.node)
}

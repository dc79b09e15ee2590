// Package ctxwait reports waits in reconciler code, Runnables and a controller's own loops that shutdown cannot interrupt.
package ctxwait

import (
	_ "embed"
	"time"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/errflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

//go:embed doc.md
var doc string

// Analyzer is the rule.
var Analyzer = report.Rule("ctxwait", doc, check, callgraph.Analyzer, errflow.Analyzer)

// gracePeriod is how long a manager waits for its Runnables by default.
const gracePeriod = 30 * time.Second

func check(pass *report.Pass) {
	g := callgraph.Of(pass.Pass)[0]
	for site, wait := range report.Owned(g, ctxflow.Waits, evidence) {
		if wait.Roles == 0 && !source.ModuleRequires(pass.Pass, model.ClientGo, model.Runtime) {
			continue
		}
		f, ok := newFixer(pass.Pass, g, wait, site)
		if !ok {
			continue
		}
		if f.isDrainDelay() {
			pass.Silent(g.Syntax(site), "it follows the context's end, so it is meant to delay shutdown")
			continue
		}
		fix := f.fix()
		pass.Add(report.Finding{
			At:      f.place(),
			Origins: report.OriginAt(wait.Call),
			Message: f.problem() + f.consequence() + f.remedy(fix.Withheld),
			Related: []report.Place{{At: g.Syntax(wait.Root), Message: "nothing cancels this context"}},
			Fix:     fix,
		})
	}
	pass.Explain(func() {
		for _, call := range ctxflow.WaitingCalls(g) {
			pass.Silent(g.SyntaxHere(call.Call), ctxflow.WhyHarmless(g, call))
		}
	})
}

func evidence(_ *callgraph.Graph, wait ctxflow.Wait) report.Evidence {
	return report.Evidence{Origin: wait.Call, Cause: wait.Supply, Via: wait.Site}
}

// isDrainDelay reports whether a single sleep is meant to delay shutdown, within its grace period:
//
//	<-ctx.Done()
//	time.Sleep(5 * time.Second)
func (f fixer) isDrainDelay() bool {
	if pause, known := f.wait.Pause(f.g); !known || pause >= float64(gracePeriod) {
		return false
	}
	for lead := range f.g.Outward(f.wait.Call) {
		if !lead.Block.InLoop && ctxflow.FollowsEnd(f.g, lead) {
			return true
		}
		if lead.Block.InLoop || len(f.g.Leads(lead.Func())) != 1 {
			break
		}
	}
	return false
}

// Package sigterm reports programs that miss or swallow the SIGTERM that ends a pod.
package sigterm

import (
	_ "embed"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/process"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
)

//go:embed doc.md
var doc string

// Analyzer is the sigterm rule.
var Analyzer = report.Rule("sigterm", doc, check, callgraph.Analyzer)

const (
	interruptAlone = "SIGINT is handled but not SIGTERM, which is what ends a pod, so the process dies in mid-reconcile; add syscall.SIGTERM"
	killAlone      = "SIGKILL cannot be caught, and SIGTERM, which is what ends a pod, is not handled, so the process dies in mid-reconcile; add syscall.SIGTERM"
	neverRuns      = "the program handles no signal and blocks for ever, so SIGTERM kills it before this deferred close stops its informers and workers; " +
		"wait for SIGTERM, and then return"
	swallowed = "the program has asked for SIGTERM, and then blocks here on something that the signal does not end, so it lives on until it is killed; " +
		"wait for the signal here too"
	secondSetup = "SetupSignalHandler runs a second time here, which panics; call it once and pass its context on"
	survival    = "this manager stops on SIGTERM but main blocks for ever, so the process lives on until it is killed; " +
		"make main return when Start does"
)

const ownDesign edit.Reason = "how main should end is the program's own design"

func check(pass *report.Pass) {
	for _, g := range callgraph.Of(pass.Pass) {
		if !ctxflow.GetsSignals(g.Unit) {
			continue
		}
		checkInterrupts(pass, g)
		if g.Mentions(model.SignalContext) {
			checkRepeats(pass, g)
		}
		if g.Mentions(model.SignalContext, model.NotifyContext, model.NotifySignals) {
			checkSurvivals(pass, g)
		}
		checkDeferredCloses(pass, g)
	}
}

func checkInterrupts(pass *report.Pass, g *callgraph.Graph) {
	for site, interrupt := range report.Owned(g, process.InterruptsAlone, evidence) {
		finding := report.Finding{At: g.Syntax(site), Origins: report.OriginAt(interrupt.Call), Message: interruptAlone, Fix: addTerm(pass.Pass, g, interrupt)}
		if interrupt.Kill {
			finding.Message = killAlone
		}
		if finding.Fix.Fix == nil {
			finding.Message += ", and make sure that the program stops on it"
		}
		pass.Add(finding)
	}
	pass.Explain(func() {
		for _, notify := range g.Calls(model.NotifySignals, model.NotifyContext) {
			pass.Silent(g.SyntaxHere(notify.Call), process.WhySignalsSuffice(g))
		}
	})
}

// evidence leaves to the program what a library cannot judge by itself.
func evidence(g *callgraph.Graph, interrupt process.Interrupt) report.Evidence {
	if !g.Unit.Main && (!g.Here(interrupt.Call) || !interrupt.IsWhole()) {
		return report.Evidence{}
	}
	return report.Evidence{Origin: interrupt.Call}
}

func checkRepeats(pass *report.Pass, g *callgraph.Graph) {
	for _, repeat := range process.Repeats(g) {
		if repeat.Guarded != nil && mayExclude(pass.Pass, g.Syntax(repeat.Guarded[0]), g.Syntax(repeat.Guarded[1])) {
			continue
		}
		pass.Add(report.Finding{
			At: g.Syntax(repeat.Second), Origins: report.OriginAt(repeat.Call), CuredHere: true,
			Message: secondSetup, Fix: reuseFirst(pass.Pass, g, repeat),
			Related: []report.Place{{At: g.Syntax(repeat.First), Message: "it runs first here"}},
		})
	}
}

func checkSurvivals(pass *report.Pass, g *callgraph.Graph) {
	atStart := func(_ *callgraph.Graph, s process.Survival) report.Evidence { return report.Evidence{Origin: s.Start} }
	for site, s := range report.Owned(g, process.Survivals, atStart) {
		pass.Add(report.Finding{At: g.Syntax(site), Origins: report.OriginAt(s.Start), Message: survival, Fix: edit.Withhold(ownDesign), Related: []report.Place{
			{At: g.Syntax(s.Block), Message: "main blocks here"},
		}})
	}
	if len(process.Survivals(g)) > 0 {
		return
	}
	atBlock := func(_ *callgraph.Graph, b process.Blocked) report.Evidence { return report.Evidence{Origin: b.Block} }
	for site, b := range report.Owned(g, process.Swallowed, atBlock) {
		pass.Add(report.Finding{At: report.Line(pass.Pass, g, site), Origins: report.OriginAt(b.Block), Message: swallowed, Fix: edit.Withhold(ownDesign), Related: []report.Place{
			{At: g.SyntaxHere(b.After), Message: "it asks for SIGTERM here"},
		}})
	}
}

func checkDeferredCloses(pass *report.Pass, g *callgraph.Graph) {
	atDefer := func(_ *callgraph.Graph, b process.Blocked) report.Evidence { return report.Evidence{Origin: b.After} }
	for site, b := range report.Owned(g, process.NeverRunCloses, atDefer) {
		pass.Add(report.Finding{At: g.Syntax(site), Origins: report.OriginAt(b.After), Message: neverRuns, Fix: edit.Withhold(ownDesign), Related: []report.Place{
			{At: g.SyntaxHere(b.Block), Message: "main blocks here"},
		}})
	}
}

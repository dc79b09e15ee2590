// Package sigterm reports programs that miss or swallow the SIGTERM that ends a pod.
package sigterm

import (
	_ "embed"
	"slices"
	"sync"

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
	secondSetup    = "SetupSignalHandler runs a second time here, which panics; call it once and pass its context on"
	survival       = "this manager stops on SIGTERM but main blocks for ever, so the process lives on until it is killed; " +
		"make main return when Start does"
)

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
	}
}

func checkInterrupts(pass *report.Pass, g *callgraph.Graph) {
	if !process.SeesController(g.Unit) {
		return
	}
	interrupts := process.InterruptsAlone(g)
	if len(interrupts) == 0 || !process.RunsController(g) {
		return
	}
	for _, interrupt := range interrupts {
		// What its own package cannot judge is the program's to report.
		if whole := interrupt.IsWhole(); whole && !g.Here(interrupt.Call) || !whole && !g.Unit.Main {
			continue
		}
		if site := g.Syntax(g.Gate(interrupt.Call)); site != nil {
			finding := report.Finding{At: site, Message: interruptAlone, Fix: addTerm(pass.Pass, g, interrupt)}
			if finding.Fix.Fix == nil {
				finding.Message += ", and make sure that the program stops on it"
			}
			pass.Add(finding)
		}
	}
}

func checkRepeats(pass *report.Pass, g *callgraph.Graph) {
	for _, repeat := range process.Repeats(g) {
		if repeat.Guarded != nil && mayExclude(pass.Pass, g.Syntax(repeat.Guarded[0]), g.Syntax(repeat.Guarded[1])) {
			continue
		}
		pass.Add(report.Finding{At: g.Syntax(repeat.Second), Message: secondSetup, Fix: reuseFirst(pass.Pass, g, repeat), Related: []report.Place{
			{At: g.Syntax(repeat.First), Message: "it runs first here"},
		}})
	}
}

func checkSurvivals(pass *report.Pass, g *callgraph.Graph) {
	imported := sync.OnceValue(func() []process.Survival { return process.Survivals(g.Imports()) })
	for _, s := range process.Survivals(g) {
		isRepeat := func(other process.Survival) bool { return other.Start == s.Start }
		if site := g.Gate(s.Start); site != nil && (site == s.Start || !slices.ContainsFunc(imported(), isRepeat)) {
			pass.Add(report.Finding{At: g.Syntax(site), Message: survival, Fix: edit.Withhold("how main should end is the program's own design"), Related: []report.Place{
				{At: g.Syntax(s.Block), Message: "main blocks here"},
			}})
		}
	}
}

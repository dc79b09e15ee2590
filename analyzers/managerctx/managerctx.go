// Package managerctx reports a manager or leader election that is started on a context that nothing can end.
package managerctx

import (
	_ "embed"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/cancelfix"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/process"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/testexec"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

//go:embed doc.md
var doc string

// Analyzer is the managerctx rule.
var Analyzer = report.Rule("managerctx", doc, check, callgraph.Analyzer, testexec.Analyzer)

const (
	problem   = "the manager is started on a context that nothing cancels, so "
	inProgram = problem + "SIGTERM ends the process in mid-reconcile; "
	inTest    = problem + "it outlives the test; start it on a context that teardown cancels"
	onEnvtest = problem + "envtest's Stop waits 20s for its watches and fails; start it on a context that is cancelled before Stop"

	electionProblem  = "the leader election runs on a context that nothing cancels, so "
	afterWork        = "; run it on a context that ends on SIGTERM, once the work has stopped"
	election         = electionProblem + "shutdown never reaches it or what it starts" + afterWork
	electionReleases = electionProblem + "ReleaseOnCancel never acts, and the next leader waits for the lease to expire" + afterWork
	electionInTest   = electionProblem + "it outlives the test; run it on a context that teardown cancels"
)

func check(pass *report.Pass) {
	for _, g := range callgraph.Of(pass.Pass) {
		timeline := testexec.Of(pass.Pass, g)
		checkElections(pass, g, timeline)
		for _, start := range g.Calls(model.RunManager) {
			pass.Explain(func() { pass.Silent(g.SyntaxHere(start.Call), whySilent(g, start)) })
			for _, h := range timeline.Endless(g, start) {
				site := h.Site(g)
				if site == nil || !ctxflow.GetsSignals(g.Unit) && ctxflow.BaseContextMayEnd(g, start) {
					continue
				}
				finding := report.Finding{At: g.Syntax(site), Origins: report.OriginAt(start.Call), CuredHere: true, Related: related(g, start, h)}
				if ctxflow.GetsSignals(g.Unit) {
					finding.Message, finding.Fix = inProgram+remedy(g, h), useSignalContext(pass.Pass, g, h)
				} else {
					finding.Message, finding.Fix = testMessage(g, timeline.Through(site)), cancelfix.Endless(pass.Pass, g, site)
					if !g.Mentions(model.AddWatch) {
						finding.Level = report.Warning
					}
				}
				pass.Add(finding)
			}
		}
	}
}

// checkElections gives a warning where no lease would be released anyway.
func checkElections(pass *report.Pass, g *callgraph.Graph, timeline *testexec.Timeline) {
	for _, run := range g.Calls(model.RunElection) {
		pass.Explain(func() { pass.Silent(g.SyntaxHere(run.Call), ctxflow.WhatMayEnd(g, ctxflow.Of(run))) })
		for _, h := range timeline.Endless(g, run) {
			site := h.Site(g)
			if site == nil {
				continue
			}
			finding := report.Finding{
				At: g.Syntax(site), Origins: report.OriginAt(run.Call), CuredHere: true,
				Message: election, Level: report.Warning, Related: related(g, run, h),
				Fix: edit.Withhold("the lease must outlast the work that it guards, and OnStoppedLeading would begin to run at shutdown"),
			}
			switch {
			case !ctxflow.GetsSignals(g.Unit):
				finding.Message = electionInTest
			case mayRelease(g):
				finding.Message, finding.Level = electionReleases, report.AsRule
			}
			pass.Add(finding)
		}
	}
}

func mayRelease(g *callgraph.Graph) bool {
	return slices.ContainsFunc(valueflow.Writes(g.Named(model.ElectionReleaseOnCancel)...), func(write *mir.Node) bool {
		return !slices.Equal(g.Constants(write), []int64{0})
	})
}

func whySilent(g *callgraph.Graph, start mir.Target) string {
	if why := ctxflow.WhatMayEnd(g, ctxflow.Of(start)); why != "" {
		return why
	}
	if !ctxflow.GetsSignals(g.Unit) && ctxflow.BaseContextMayEnd(g, start) {
		return "the manager's BaseContext may be cancelled"
	}
	return ""
}

// remedy names SetupSignalHandler only where a call of it is the first, and in a program.
func remedy(g *callgraph.Graph, h ctxflow.EndlessCall) string {
	remedy := "start it on the signal context, ctrl.SetupSignalHandler()"
	switch {
	case process.HandlesStop(g):
		remedy = "start it on a context that the program's own signal handler ends"
	case !g.Unit.Main:
		return "take the program's signal context from the caller, and start it on that"
	}
	if !h.Blocks {
		remedy += ", and let main return when it has stopped"
	}
	return remedy
}

// testMessage claims a hang only where a manager with a watch meets a Stop that has a server to end.
func testMessage(g *callgraph.Graph, runs []*testexec.Run) string {
	for _, run := range runs {
		holdsUp := func(stop *testexec.Stop) bool { return slices.Contains(run.Envs, stop.Env) && !stop.Env.Existing }
		if g.Mentions(model.AddWatch) && slices.ContainsFunc(run.Stops, holdsUp) {
			return onEnvtest
		}
	}
	return inTest
}

func related(g *callgraph.Graph, start mir.Target, h ctxflow.EndlessCall) []report.Place {
	places := []report.Place{{At: g.SyntaxHere(start.Call), Message: "it is started here"}}
	for _, root := range h.Roots {
		places = append(places, report.Place{At: g.SyntaxHere(root.Node), Message: "its context comes from here"})
	}
	return places
}

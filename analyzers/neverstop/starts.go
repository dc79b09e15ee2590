package neverstop

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/cancelfix"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/harmless"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/testexec"
)

func checkStarts(pass *report.Pass, g *callgraph.Graph) {
	timeline := testexec.Of(pass.Pass, g)
	managers := map[*mir.Node]bool{} // managerctx reports these
	starts := append(g.Calls(model.RunInformer, model.StartInformers, model.RunLoop, model.RunForever), ctxflow.QueueControllers(g)...)
	if len(starts) > 0 {
		for _, start := range g.Calls(model.RunManager, model.RunElection) {
			for _, h := range timeline.Endless(g, start) {
				managers[h.Site(g)] = true
			}
		}
	}
	for _, start := range starts {
		pass.Explain(func() { pass.Silent(g.SyntaxHere(start.Call), ctxflow.WhatMayEnd(g, ctxflow.Of(start))) })
		calls := timeline.Endless(g, start)
		if start.Does(model.RunForever) {
			calls = []ctxflow.EndlessCall{{Call: start.Call}}
		}
		for _, h := range calls {
			if site := h.Site(g); site != nil && site.IsCall() && !managers[site] && !ctxflow.IsCleanup(g, h) {
				checkStart(pass, g, start, site)
			}
		}
	}
}

func checkStart(pass *report.Pass, g *callgraph.Graph, start mir.Target, site *mir.Node) {
	finding := report.Finding{
		At: g.Syntax(site), Origins: report.OriginAt(start.Call), CuredHere: true,
		Message: subject(start) + " runs on a stop channel or context that never ends, so ",
	}
	runs := testexec.Of(pass.Pass, g).Through(site)
	switch candidates := atHand(pass.Pass, g, site); {
	case slices.ContainsFunc(runs, func(r *testexec.Run) bool { return len(r.Stops) > 0 }):
		finding.Message += "its watches hold up envtest's Stop; run it on a context that is cancelled before Stop"
		finding.Fix = cancelfix.Endless(pass.Pass, g, site)
	case len(candidates) > 0:
		finding.Fix = passAtHand(pass.Pass, g, site, candidates)
		if why := finding.Fix.Withheld; why == harmless.ContextIsShorter || why == harmless.ContextHasEnded {
			finding.Message += "shutdown cannot stop it; run it on a context that lasts as long as its owner, which the one at hand may not"
		} else {
			finding.Message += "it goes on after the context at hand has ended; pass that context or its Done channel"
		}
	case testexec.Of(pass.Pass, g).StopsAround(site):
		finding.Message += "it outlives the test and its API server; run it on a context that is cancelled before Stop"
	default:
		pass.Silent(g.Syntax(site), "it never ends, but no context or stop channel that can is at hand")
		return
	}
	pass.Add(finding)
}

func atHand(pass *analysis.Pass, g *callgraph.Graph, site *mir.Node) []*mir.Node {
	return slices.DeleteFunc(ctxflow.AtHand(g, site), func(n *mir.Node) bool {
		_, named := edit.NameAt(pass, g, n, g.Syntax(site).Pos())
		return !named && n.Op != mir.Param && n.Op != mir.FieldAddr
	})
}

func subject(start mir.Target) string {
	switch {
	case start.Does(model.RunInformer, model.StartInformers):
		return "this informer or cache"
	case start.Does(model.RunLoop, model.RunForever):
		return "this loop"
	default:
		return "this controller"
	}
}

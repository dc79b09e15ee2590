package neverstop

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/cancelfix"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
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
		for _, start := range g.Calls(model.RunManager) {
			for _, h := range timeline.Endless(g, start) {
				managers[h.Site(g)] = true
			}
		}
	}
	for _, start := range starts {
		handovers := timeline.Endless(g, start)
		if start.Does(model.RunForever) {
			handovers = []ctxflow.EndlessCall{{Call: start.Call}}
		}
		for _, h := range handovers {
			if site := h.Site(g); site != nil && site.IsCall() && !managers[site] && !ctxflow.IsCleanup(g, h) {
				checkStart(pass, g, start, site)
			}
		}
	}
}

func checkStart(pass *report.Pass, g *callgraph.Graph, start mir.Target, site *mir.Node) {
	finding := report.Finding{At: g.Syntax(site), Message: subject(start) + " runs on a stop channel or context that never ends, so "}
	runs := testexec.Of(pass.Pass, g).Through(site)
	switch candidates := atHand(pass.Pass, g, site); {
	case slices.ContainsFunc(runs, func(r *testexec.Run) bool { return len(r.Stops) > 0 }):
		finding.Message += "its watches hold up envtest's Stop; run it on a context that is cancelled before Stop"
		finding.Fix = cancelfix.Endless(pass.Pass, g, site)
	case len(candidates) > 0:
		finding.Message += "it goes on after the context at hand has ended; pass that context or its Done channel"
		finding.Fix = passAtHand(pass.Pass, g, site, candidates)
	case testexec.Of(pass.Pass, g).StopsAround(site):
		finding.Message += "it outlives the test and its API server; run it on a context that is cancelled before Stop"
	default:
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

func passAtHand(pass *analysis.Pass, g *callgraph.Graph, site *mir.Node, candidates []*mir.Node) edit.Result {
	call, ok := g.Syntax(site).(*ast.CallExpr)
	for _, candidate := range candidates {
		name, named := edit.NameAt(pass, g, candidate, g.Syntax(site).Pos())
		if !ok || !named || candidate.Op == mir.FieldAddr { // a field may not be set yet
			continue
		}
		fix := edit.New(pass, call)
		if site.Does(model.RunForever) {
			until, imported := fix.Imported(call.Pos(), model.Wait, "Until")
			if !imported {
				return edit.Result{}
			}
			if _, isChannel := name.Var.Type().Underlying().(*types.Chan); !isChannel {
				name.Text += ".Done()"
			}
			fix.Replace(call.Fun, until)
			fix.Insert(call.Args[len(call.Args)-1].End(), ", "+name.Text)
		} else if arg := edit.ContextArgument(pass, call); arg == nil || !cancelfix.Pass(pass, fix, arg, name) {
			continue
		}
		return fix.Done("Pass the context at hand")
	}
	return edit.Result{}
}

package neverstop

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/cancelfix"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/lifetime"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/naming"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/rewrite"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/teardown"
)

func checkStarts(pass *report.Pass, g *flow.Graph) {
	story := teardown.Of(pass.Pass, g)
	managers := map[*flow.Node]bool{} // managerctx reports these
	starts := append(g.Calls(kube.RunInformer, kube.StartInformers, kube.RunLoop, kube.RunForever), lifetime.QueueControllers(g)...)
	if len(starts) > 0 {
		for _, start := range g.Calls(kube.RunManager) {
			for _, h := range story.Endless(g, start) {
				managers[h.Site(g)] = true
			}
		}
	}
	for _, start := range starts {
		handovers := story.Endless(g, start)
		if start.Role == kube.RunForever {
			handovers = []lifetime.Handover{{Call: start.Call}}
		}
		for _, h := range handovers {
			if site := h.Site(g); site != nil && site.IsCall() && !managers[site] && !lifetime.IsCleanup(g, h) {
				checkStart(pass, g, start, site)
			}
		}
	}
}

func checkStart(pass *report.Pass, g *flow.Graph, start flow.Target, site *flow.Node) {
	finding := report.Finding{At: g.Syntax(site), Message: subject(start) + " runs on a stop channel or context that never ends, so "}
	runs := teardown.Of(pass.Pass, g).Through(site)
	switch candidates := atHand(pass.Pass, g, site); {
	case slices.ContainsFunc(runs, func(r *teardown.Run) bool { return len(r.Stops) > 0 }):
		finding.Message += "its watches hold up envtest's Stop; run it on a context that is cancelled before Stop"
		finding.Fix = cancelfix.Endless(pass.Pass, g, site)
	case len(candidates) > 0:
		finding.Message += "it goes on after the context at hand has ended; pass that context or its Done channel"
		finding.Fix = passAtHand(pass.Pass, g, site, candidates)
	case teardown.Of(pass.Pass, g).StopsAround(site):
		finding.Message += "it outlives the test and its API server; run it on a context that is cancelled before Stop"
	default:
		return
	}
	pass.Add(finding)
}

func atHand(pass *analysis.Pass, g *flow.Graph, site *flow.Node) []*flow.Node {
	return slices.DeleteFunc(lifetime.AtHand(g, site), func(n *flow.Node) bool {
		_, named := naming.At(pass, g, n, g.Syntax(site).Pos())
		return !named && n.Op != flow.Param && n.Op != flow.FieldAddr
	})
}

func subject(start flow.Target) string {
	switch start.Role {
	case kube.RunInformer, kube.StartInformers:
		return "this informer or cache"
	case kube.RunLoop, kube.RunForever:
		return "this loop"
	default:
		return "this controller"
	}
}

func passAtHand(pass *analysis.Pass, g *flow.Graph, site *flow.Node, candidates []*flow.Node) *analysis.SuggestedFix {
	call, ok := g.Syntax(site).(*ast.CallExpr)
	for _, candidate := range candidates {
		name, named := naming.At(pass, g, candidate, g.Syntax(site).Pos())
		if !ok || !named || candidate.Op == flow.FieldAddr { // a field may not be set yet
			continue
		}
		fix := rewrite.New(pass, call)
		if site.Role == kube.RunForever {
			until, imported := fix.Imported(call.Pos(), kube.Wait, "Until")
			if !imported {
				return nil
			}
			if _, isChannel := name.Var.Type().Underlying().(*types.Chan); !isChannel {
				name.Text += ".Done()"
			}
			fix.Replace(call.Fun, until)
			fix.Insert(call.Args[len(call.Args)-1].End(), ", "+name.Text)
		} else if arg := naming.ContextArgument(pass, call); arg == nil || !cancelfix.Pass(pass, fix, arg, name) {
			continue
		}
		return fix.Done("Pass the context at hand")
	}
	return nil
}

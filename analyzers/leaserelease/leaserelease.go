// Package leaserelease reports a leader that keeps its lease when its process ends.
package leaserelease

import (
	_ "embed"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/process"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
)

//go:embed doc.md
var doc string

// Analyzer is the leaserelease rule.
var Analyzer = report.Rule("leaserelease", doc, check, callgraph.Analyzer)

const (
	elect   = "LeaderElection"
	release = "LeaderElectionReleaseOnCancel"
	message = "the leader keeps its lease when the process ends, so the next one waits for it to expire; set " + release
)

func check(pass *report.Pass) {
	for _, g := range callgraph.Of(pass.Pass) {
		for site, election := range report.Owned(g, elections, report.AtOrigin) {
			pass.Add(report.Finding{
				At: g.Syntax(site), Origins: report.OriginAt(election),
				Message: message, Fix: setRelease(pass.Pass, g, election),
			})
		}
		pass.Explain(func() {
			for _, start := range g.Calls(model.RunManager) {
				if !process.EndsWith(g, start.Call) {
					pass.Silent(g.SyntaxHere(start.Call), "the process is not seen to end when Start returns")
				}
			}
		})
	}
}

// elections returns where leader election is switched on for a manager that ends its process and
// keeps its lease. A manager that runs on a stop channel is older than the option.
func elections(g *callgraph.Graph) []*mir.Node {
	var found []*mir.Node
	for _, start := range g.Calls(model.RunManager) {
		if !ctxflow.GetsSignals(g.Unit) || start.Arg(mir.Context) == nil || !process.EndsWith(g, start.Call) {
			continue
		}
		for _, origin := range g.Origins(start.Args[0], nil) {
			maker := ctxflow.Maker(g, origin.Node)
			if !maker.Does(model.NewManager) {
				continue
			}
			options := g.Settings(maker.Args[1:]...)
			writes := options.Writes(elect)
			if i := slices.IndexFunc(writes, func(write *mir.Node) bool { return mayBeTrue(g, write) }); i >= 0 && !options.MaySet(release) {
				found = append(found, writes[i])
			}
		}
	}
	return found
}

func mayBeTrue(g *callgraph.Graph, write *mir.Node) bool {
	values := g.Constants(write)
	return values == nil || slices.Contains(values, 1)
}

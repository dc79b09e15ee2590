package report

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/testexec"
)

// OwnedStops groups by site the Stops that have faulty runs, but for those that an imported unit reports.
func OwnedStops(pass *Pass, g *callgraph.Graph, faulty func(*testexec.Stop) []*testexec.Run) map[*mir.Node][]*testexec.Stop {
	find := func(g *callgraph.Graph) []*testexec.Stop {
		return slices.DeleteFunc(slices.Clone(testexec.Of(pass.Pass, g).Stops), func(stop *testexec.Stop) bool {
			return len(faulty(stop)) == 0 || stop.Site(g.Unit, faulty(stop)) == nil
		})
	}
	locate := func(g *callgraph.Graph, stop *testexec.Stop) Evidence {
		return Evidence{Origin: stop.At.Node, Via: stop.Site(g.Unit, faulty(stop)).Node}
	}
	return everySite(g, find, locate)
}

// OwnedLeaks groups by site the environments that leak, but for those that an imported unit reports.
func OwnedLeaks(pass *Pass, g *callgraph.Graph) map[*mir.Node][]*testexec.Env {
	find := func(g *callgraph.Graph) []*testexec.Env {
		return slices.DeleteFunc(slices.Clone(testexec.Of(pass.Pass, g).Envs), func(env *testexec.Env) bool {
			return !env.Leaks || env.Start.Within(g.Unit) == nil
		})
	}
	locate := func(g *callgraph.Graph, env *testexec.Env) Evidence {
		return Evidence{Origin: env.Start.Node, Via: env.Start.Within(g.Unit).Node}
	}
	return everySite(g, find, locate)
}

// everySite is Owned for tests, each of which has to mend its own use of a shared helper.
func everySite[D any](g *callgraph.Graph, find func(*callgraph.Graph) []D, locate func(*callgraph.Graph, D) Evidence) map[*mir.Node][]D {
	owned := map[*mir.Node]bool{}
	for _, defect := range Owned(g, find, locate) {
		owned[locate(g, defect).Origin] = true
	}
	sites := map[*mir.Node][]D{}
	for _, defect := range find(g) {
		if e := locate(g, defect); owned[e.Origin] {
			sites[e.Via] = append(sites[e.Via], defect)
		}
	}
	return sites
}

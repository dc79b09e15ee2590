package report

import (
	"iter"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
)

// Evidence says where a defect lies, which may be in a package that the one under analysis imports.
type Evidence struct {
	// Origin is the node on whose line the rule reports. It is nil where the unit has no part in the defect.
	Origin *mir.Node
	// Cause tells apart the defects that share an origin, such as the call that passes a value. It may be nil.
	Cause *mir.Node
	// Via is the node of the graph's own unit that completes the evidence, where the analysis knows
	// one. Otherwise that is Origin, or the first call that leads to it.
	Via *mir.Node
}

// Owned yields the defects that the graph's own unit reports, each with the node to report it at.
// This is the one place that decides which package reports: the first that has all the evidence, once
// for each origin, at its own call.
//
// To tell whether an imported unit was first, it runs find on that unit's graph, which has no syntax.
// A fact would spare it that, but a fact type belongs to one analyzer, and hosts wrap and join the rules.
func Owned[D any](g *callgraph.Graph, find func(*callgraph.Graph) []D, locate func(*callgraph.Graph, D) Evidence) iter.Seq2[*mir.Node, D] {
	return func(yield func(*mir.Node, D) bool) {
		earlier := map[*mir.Unit]map[identity]bool{}
		reportedBy := func(u *mir.Unit, id identity) bool {
			if earlier[u] == nil {
				earlier[u] = map[identity]bool{}
				for _, other := range place(callgraph.New(g.Of(u)), find, locate) {
					earlier[u][other.identity] = true
				}
			}
			return earlier[u][id]
		}
		for _, p := range place(g, find, locate) {
			first := slices.Index(g.Units, p.origin.Unit())
			if p.cause != nil {
				first = max(first, slices.Index(g.Units, p.cause.Unit()))
			}
			imported := g.Units[first : len(g.Units)-1]
			if !slices.ContainsFunc(imported, func(u *mir.Unit) bool { return reportedBy(u, p.identity) }) && !yield(p.site, p.defect) {
				return
			}
		}
	}
}

type identity struct{ origin, cause *mir.Node }

type placed[D any] struct {
	identity
	site   *mir.Node
	defect D
}

// place returns the defects that a unit has a part in, each at the first of its nodes to have one.
func place[D any](g *callgraph.Graph, find func(*callgraph.Graph) []D, locate func(*callgraph.Graph, D) Evidence) []placed[D] {
	var all []placed[D]
	for _, defect := range find(g) {
		e := locate(g, defect)
		site := e.Via
		if site == nil && e.Origin != nil {
			site = append(g.Gates(e.Origin, nil), nil)[0]
		}
		if e.Origin != nil && g.Here(site) && (site.Line != 0 || g.Syntax(site) != nil) {
			all = append(all, placed[D]{identity{e.Origin, e.Cause}, site, defect})
		}
	}
	slices.SortStableFunc(all, func(a, b placed[D]) int { return mir.Compare(a.site, b.site) })
	seen := map[identity]bool{}
	return slices.DeleteFunc(all, func(p placed[D]) bool {
		repeated := seen[p.identity]
		seen[p.identity] = true
		return repeated
	})
}

// AtOrigin locates a defect that is one node.
func AtOrigin(_ *callgraph.Graph, origin *mir.Node) Evidence { return Evidence{Origin: origin} }

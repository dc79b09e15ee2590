package testexec

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// Endless is ctxflow.Endless, with the starts that only the order of events shows to be endless:
// on a variable that gets a cancellable context too late, say.
func (s *Timeline) Endless(g *callgraph.Graph, start mir.Target) []ctxflow.EndlessCall {
	found := slices.DeleteFunc(ctxflow.Endless(g, start), func(h ctxflow.EndlessCall) bool {
		return s.IsPending(g, h.Call) || h.Blocks && h.Call.Unit().Test && mayFailFirst(start.Call) && len(s.Through(h.Call)) == 0
	})
	for _, run := range s.Runs {
		if !run.Endless || run.Start.Node != start.Call {
			continue
		}
		reported := slices.ContainsFunc(found, func(h ctxflow.EndlessCall) bool {
			return run.Start.At(h.Call) != nil
		})
		if at := run.Site(g); !reported && at != nil {
			h := ctxflow.EndlessCall{Call: at.Node}
			if all := run.Lifetimes(); len(all) > 0 {
				h.Roots = []valueflow.Origin{{Node: all[len(all)-1].Made.Node}}
			}
			found = append(found, h)
		}
	}
	return found
}

// mayFailFirst reports whether a start is in code under test that can leave before it. No passing
// test blocks for ever, so one that waits for such code on an endless context counts on its failure.
func mayFailFirst(start *mir.Node) bool { return !start.Unit().IsTestCode() && start.Block.Index > 0 }

// Site returns the innermost step in the unit whose context is not just a parameter.
func (r *Run) Site(g *callgraph.Graph) *Trace {
	at := r.Start.Within(g.Unit)
	for at != nil && at.Up != nil {
		origins := g.LocalOrigins(ctxflow.Of(mir.Target{Args: at.Node.Args}), nil)
		if len(origins) != 1 || origins[0].Node.Op != mir.Param {
			break
		}
		callee := origins[0].Node.Func()
		entered := at.In(callee)
		if entered == nil || entered.Up == nil || !g.Here(entered.Up.Node) {
			break
		}
		at = entered.Up
	}
	return at
}

// IsPending reports whether only pending specs lead to a node, so that it never runs.
func (s *Timeline) IsPending(g *callgraph.Graph, n *mir.Node) bool {
	seen := map[*mir.Func]bool{}
	var isDead func(*mir.Node) bool
	isDead = func(n *mir.Node) bool {
		fn := n.Func()
		if s.pending[n] || seen[fn] {
			return true
		}
		seen[fn] = true
		mentions := g.Named(fn.Name)
		if fn.Method {
			mentions = slices.Concat(mentions, g.Virtual(fn.Name.Name()))
		}
		return len(mentions) > 0 && !g.Exposed(fn.Name) && !slices.ContainsFunc(mentions, func(n *mir.Node) bool { return !isDead(n) })
	}
	return len(s.pending) > 0 && isDead(n)
}

package teardown

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
)

var callsForItsCaller = kube.RolesOf(kube.NoRole, kube.AddCleanup, kube.DeferCleanup)

// Site returns the step of a Stop at which the unit reports: the Stop itself, or the call of a
// wrapper that knows nothing of the runs. It is nil if the unit has no part in it.
func (s *Stop) Site(u *flow.Unit, runs []*Run) *Trace {
	knows := func(at *Trace) bool {
		return slices.ContainsFunc(runs, func(r *Run) bool {
			return at.Shares(r.Start) || slices.ContainsFunc(r.Lifetimes(), func(l *Lifetime) bool {
				return at.Shares(l.Made) || slices.ContainsFunc(l.Cancels, at.Shares)
			})
		})
	}
	at := s.At.Within(u)
	if at == nil {
		return runs[0].Start.Within(u)
	}
	for wrapper := at; wrapper != nil && !knows(wrapper); wrapper = wrapper.Up {
		up := wrapper.Up
		if up == nil || up.Node.Unit() != u {
			break
		}
		switch direct := up.Node.IsCall() && callsForItsCaller.Has(up.Node.Role); {
		case wrapper.Node.Func().Parent == nil && direct:
			at = up
		case up.Node.Role != kube.CallAgain:
			return at
		}
	}
	return at
}

// StopsBySite groups the Stops that have faulty runs by the node at which the unit reports them.
func (s *Story) StopsBySite(u *flow.Unit, faulty func(*Stop) []*Run) map[*flow.Node][]*Stop {
	sites := map[*flow.Node][]*Stop{}
	for _, stop := range s.Stops {
		if runs := faulty(stop); len(runs) > 0 {
			if site := stop.Site(u, runs); site != nil {
				sites[site.Node] = append(sites[site.Node], stop)
			}
		}
	}
	return sites
}

// Through returns the runs that a call leads to.
func (s *Story) Through(call *flow.Node) (runs []*Run) {
	for _, r := range s.Runs {
		if r.Start.At(call) != nil {
			runs = append(runs, r)
		}
	}
	return runs
}

// StopsAround reports whether a node is in a top-level function that starts or stops an environment
// which is then stopped.
func (s *Story) StopsAround(n *flow.Node) bool {
	outermost := n.Func()
	for outermost.Parent != nil && !outermost.Parent.Init {
		outermost = outermost.Parent
	}
	inside := func(step *flow.Node) bool { return outermost.Encloses(step.Func()) }
	return slices.ContainsFunc(s.Stops, func(stop *Stop) bool { return stop.At.Find(inside) != nil || stop.Env.Start.Find(inside) != nil })
}

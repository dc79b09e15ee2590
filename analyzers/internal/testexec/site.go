package testexec

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// Site returns the step of a Stop at which the unit reports: the Stop itself, or the call of a
// wrapper that knows nothing of the runs. It is nil if the unit has no part in it.
func (s *Stop) Site(u *mir.Unit, runs []*Run) *Trace {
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
		switch direct := up.Node.IsCall() && (!up.Node.Effects.Meets(model.Lifecycle) || up.Node.Does(model.AddCleanup, model.DeferCleanup)); {
		case wrapper.Node.Func().Parent == nil && direct:
			at = up
		case !up.Node.Does(model.CallAgain):
			return at
		}
	}
	return at
}

// Through returns the runs that a call leads to.
func (s *Timeline) Through(call *mir.Node) (runs []*Run) {
	for _, r := range s.Runs {
		if r.Start.At(call) != nil {
			runs = append(runs, r)
		}
	}
	return runs
}

// StopsAround reports whether a node is in a top-level function that starts or stops an environment
// which is then stopped.
func (s *Timeline) StopsAround(n *mir.Node) bool {
	outermost := n.Func()
	for outermost.Parent != nil && !outermost.Parent.Init {
		outermost = outermost.Parent
	}
	inside := func(step *mir.Node) bool { return outermost.Encloses(step.Func()) }
	return slices.ContainsFunc(s.Stops, func(stop *Stop) bool { return stop.At.Find(inside) != nil || stop.Env.Start.Find(inside) != nil })
}

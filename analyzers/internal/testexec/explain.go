package testexec

import (
	"cmp"
	"go/ast"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

const existingCluster = "UseExistingCluster may be true, so there may be no server to stop"

func (e *Env) markUnknown(why string) { e.unknown = cmp.Or(e.unknown, why) }

// WhyNoLeak says why an environment is not taken to leak.
func (e *Env) WhyNoLeak() string {
	switch {
	case len(e.Stops) > 0:
		return "the environment is stopped at " + e.Stops[0].At.Node.Where()
	case e.Reached:
		return "a Stop may run, in a goroutine or through code out of view"
	case e.Existing:
		return existingCluster
	}
	return cmp.Or(e.unknown, e.escapes, "no path on which the process ends is seen to leave it running")
}

// WhyNotLate says why a Stop is not taken to come ahead of a cancel.
func (s *Stop) WhyNotLate() string {
	if why := s.noVerdict(); why != "" {
		return why
	}
	run := s.met[len(s.met)-1]
	subject := "the " + run.Subject() + " of " + run.Start.Node.Where()
	all, known := ancestry(run.contexts)
	ended := slices.IndexFunc(all, func(l *Lifetime) bool { return len(s.state.get(l.cell)) > 0 })
	switch {
	case ended >= 0 && len(all[ended].Cancels) > 0:
		return subject + " is cancelled first, at " + all[ended].Cancels[0].Node.Where()
	case ended >= 0 && all[ended].ownEnd:
		return subject + " runs on a context that has ended with its test"
	case ended >= 0:
		return subject + " may be cancelled first, as the cancel of " + all[ended].Made.Node.Where() + " leaves view or is awaited"
	case !known:
		return subject + " runs on a context from code out of view"
	case !isCancellable(run.contexts):
		return subject + " runs on a context that has no cancel, which is for managerctx and neverstop"
	}
	return "the callers of this harness may cancel " + subject + " first"
}

// WhyAwaited says why a Stop is not taken to race a cancelled manager.
func (s *Stop) WhyAwaited() string {
	switch {
	case s.noVerdict() != "":
		return s.noVerdict()
	case slices.ContainsFunc(s.met, func(r *Run) bool { return r.awaited }):
		return "the teardown waits between the cancel and Stop, and the manager's goroutine tells when it has ended"
	}
	return "no manager that runs in a goroutine is seen to be cancelled ahead of this Stop"
}

func (s *Stop) noVerdict() string {
	switch {
	case s.Env.Existing:
		return existingCluster
	case s.Env.unknown != "":
		return "the environment is not followed: " + s.Env.unknown
	case len(s.met) == 0:
		return "no manager, cache or informer is seen to run against this environment"
	}
	return ""
}

// Subject names what runs.
func (r *Run) Subject() string {
	if r.Manager {
		return "manager"
	}
	return "cache or informer"
}

// ExplainStops gives a reason for each Stop in the unit that has no faulty run.
func (t *Timeline) ExplainStops(g *callgraph.Graph, faulty func(*Stop) []*Run, why func(*Stop) string, say func(ast.Node, string)) {
	said := map[*mir.Node]bool{}
	for _, stop := range t.Stops {
		at := stop.At.Within(g.Unit)
		if at != nil && !said[at.Node] && len(faulty(stop)) == 0 {
			say(g.Syntax(at.Node), why(stop))
		}
		if at != nil {
			said[at.Node] = true
		}
	}
	t.explainUnseen(g, model.StopEnvtest, said, say)
}

// ExplainStarts gives a reason for each Start of an environment in the unit that does not leak.
func (t *Timeline) ExplainStarts(g *callgraph.Graph, say func(ast.Node, string)) {
	said := map[*mir.Node]bool{}
	for _, env := range t.Envs {
		at := env.Start.Within(g.Unit)
		if at != nil && !said[at.Node] && !env.Leaks {
			say(g.Syntax(at.Node), env.WhyNoLeak())
		}
		if at != nil {
			said[at.Node] = true
		}
	}
	t.explainUnseen(g, model.StartEnvtest, said, say)
}

func (t *Timeline) explainUnseen(g *callgraph.Graph, effect model.Effect, said map[*mir.Node]bool, say func(ast.Node, string)) {
	for _, call := range g.Calls(effect) {
		switch {
		case !g.Here(call.Call) || said[call.Call]:
		case t.IsPending(g, call.Call):
			say(g.Syntax(call.Call), "only pending specs lead here")
		default:
			say(g.Syntax(call.Call), "no test in view is sure to run this on a known environment: it is on an error path, "+
				"under a false condition, in a goroutine, or called by code out of view")
		}
	}
}

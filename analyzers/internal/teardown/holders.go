package teardown

import (
	"go/ast"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
)

// A holder is a node that was given a context or cancel: a parameter, a result, or an address stored to.
type holder struct {
	node  *flow.Node
	frame *frame
	cell  *thing
}

func hold(v value, h holder) {
	if len(v) == 1 && v[0].life != nil {
		v[0].holders = append(v[0].holders, h)
	}
}

// Lifetimes returns the contexts and channels whose end would end the run, nearest first.
func (r *Run) Lifetimes() []*Lifetime {
	all, _ := ancestry(r.contexts)
	return all
}

// HasCancel reports whether the user keeps a cancel, or a channel to close, for the lifetime.
func (l *Lifetime) HasCancel() bool { return l.cancel != nil }

// IsChannel reports whether the lifetime ends by close.
func (l *Lifetime) IsChannel() bool { return l.Made.Node.Op == flow.MakeChan }

// Holders returns the parameters, results, variables and fields that hold a lifetime's cancel
// when Stop is called, and that code at a step of Stop's trace may be able to name.
func (s *Stop) Holders(l *Lifetime, at *Trace) []*flow.Node { return l.cancel.heldAt(s.state, at) }

// Receivers returns the results that were given the lifetime's cancel, innermost call first.
func (l *Lifetime) Receivers() []*Trace {
	var found []*Trace
	for _, h := range l.cancel.holders {
		if h.node.Op == flow.Result {
			found = append(found, h.frame.at(h.node))
		}
	}
	return found
}

func (t *thing) heldAt(s *state, at *Trace) []*flow.Node {
	if t == nil {
		return nil
	}
	var nodes []*flow.Node
	for _, h := range t.holders {
		local := h.node.Op != flow.Global && h.node.Op != flow.FieldAddr
		if h.cell != nil && !s.get(h.cell.id).is(value{t}) || local && !at.frame.sees(h.frame, h.node.Func()) {
			continue
		}
		nodes = append(nodes, h.node)
	}
	return nodes
}

// sees reports whether f and other mean the same call of a function that encloses both.
func (f *frame) sees(other *frame, fn *flow.Func) bool {
	return f.of(fn) != nil && f.of(fn) == other.of(fn)
}

func (f *frame) of(fn *flow.Func) *frame {
	for f != nil && f.fn != fn {
		f = f.outer
	}
	return f
}

// SameCall reports whether two steps, in fn or its literals, belong to the same call of fn.
func (t *Trace) SameCall(other *Trace, fn *flow.Func) bool { return t.frame.sees(other.frame, fn) }

// Alternatives returns what holds, when a run starts, a context that teardown does cancel: one that
// is alive then, has no deadline, and ends just ahead of each Stop that the run meets.
func (s *Story) Alternatives(r *Run, at *Trace) []*flow.Node {
	var nodes []*flow.Node
	for _, l := range s.lifetimes {
		all, _ := ancestry(value{l.view})
		if (l.ownEnd || len(l.Cancels) > 0) && !r.state.ended(value{l.view}) && endsInTeardown(l, r) &&
			!slices.ContainsFunc(all, func(a *Lifetime) bool { return a.expires }) {
			nodes = append(nodes, l.view.heldAt(r.state, at)...)
		}
	}
	return nodes
}

func endsInTeardown(l *Lifetime, r *Run) bool {
	if l.ownEnd {
		return l.Scope == r.Scope && !slices.ContainsFunc(r.Stops, func(stop *Stop) bool { return !stop.state.ended(value{l.view}) })
	}
	cancel := l.Cancels[0]
	// A test's own defer or cleanup, or whatever comes after the specs, is teardown. Set-up's defer is not.
	closing := l.cancelIn > r.phase || cancel.Node.Role == kube.AddCleanup || cancel.Node.Op == flow.Defer && cancel.Up == nil
	if len(r.Stops) == 0 {
		return closing
	}
	return !slices.ContainsFunc(r.Stops, func(stop *Stop) bool {
		return !stop.state.ended(value{l.view}) || !cancel.Shares(stop.At) && (!closing || l.cancelIn != stop.phase)
	})
}

// Through returns the runs that a call leads to.
func (s *Story) Through(call *flow.Node) (runs []*Run) {
	for _, r := range s.Runs {
		if r.Start.Find(func(n *flow.Node) bool { return n == call }) != nil {
			runs = append(runs, r)
		}
	}
	return runs
}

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
		switch direct := up.Node.Role == kube.NoRole && up.Node.IsCall(); {
		case wrapper.Node.Func().Parent == nil && direct:
			at = up
		case up.Node.Role != kube.CallAgain:
			return at
		}
	}
	return at
}

// Precedes reports whether the environment starts before a lifetime does, so that a failed set-up
// can reach Stop without it.
func (e *Env) Precedes(l *Lifetime) bool { return e.running < l.cell }

// RegisteredBefore reports whether the Stop is in a cleanup that was registered before the run started.
func (s *Stop) RegisteredBefore(r *Run) bool { return s.cleanup != 0 && s.cleanup < r.id }

// HoldsUpStop reports whether a Stop waits for the run to end.
func (r *Run) HoldsUpStop() bool {
	return slices.ContainsFunc(r.Envs, func(env *Env) bool { return env.Skipped == r.Start && !env.Reached })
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

// Syntax returns the source of the innermost step in the graph's unit, or nil.
func (t *Trace) Syntax(g *flow.Graph) ast.Node {
	if t = t.Within(g.Unit); t == nil {
		return nil
	}
	return g.Syntax(t.Node)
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

// EndsBefore reports whether a run is cancelled already when a step of a Stop is reached,
// and not only inside that step.
func (r *Run) EndsBefore(at *Trace) bool {
	return !slices.ContainsFunc(r.Lifetimes(), func(l *Lifetime) bool {
		return slices.ContainsFunc(l.Cancels, func(cancel *Trace) bool { return cancel.Find(func(n *flow.Node) bool { return n == at.Node }) != nil })
	})
}

package testexec

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A holder is a node that was given a context or cancel: a parameter, a result, or an address stored to.
type holder struct {
	node  *mir.Node
	frame *frame
	cell  *object
}

func hold(v value, h holder) {
	if len(v) == 1 && v[0].life != nil {
		v[0].holders = append(v[0].holders, h)
	}
}

// Holders returns the parameters, results, variables and fields that hold a lifetime's cancel
// when Stop is called, and that code at a step of Stop's trace may be able to name.
func (s *Stop) Holders(l *Lifetime, at *Trace) []*mir.Node { return l.cancel.heldAt(s.state, at) }

// Receivers returns the results that were given the lifetime's cancel, innermost call first.
func (l *Lifetime) Receivers() []*Trace {
	var found []*Trace
	for _, h := range l.cancel.holders {
		if h.node.Op == mir.Result {
			found = append(found, h.frame.at(h.node))
		}
	}
	return found
}

func (t *object) heldAt(s *state, at *Trace) []*mir.Node {
	if t == nil {
		return nil
	}
	var nodes []*mir.Node
	for _, h := range t.holders {
		local := h.node.Op != mir.Global && h.node.Op != mir.FieldAddr
		if h.cell != nil && !s.get(h.cell.id).is(value{t}) || local && !at.frame.sees(h.frame, h.node.Func()) {
			continue
		}
		nodes = append(nodes, h.node)
	}
	return nodes
}

// sees reports whether f and other mean the same call of a function that encloses both.
func (f *frame) sees(other *frame, fn *mir.Func) bool {
	return f.of(fn) != nil && f.of(fn) == other.of(fn)
}

func (f *frame) of(fn *mir.Func) *frame {
	for f != nil && f.fn != fn {
		f = f.outer
	}
	return f
}

// Alternatives returns what holds, when a run starts, a context that teardown does cancel: one that
// is alive then, has no deadline, and ends just ahead of each Stop that the run meets.
func (s *Timeline) Alternatives(r *Run, at *Trace, fits func(*Lifetime) bool) []*mir.Node {
	var nodes []*mir.Node
	for _, l := range s.lifetimes {
		all, _ := ancestry(value{l.view})
		if (l.ownEnd || len(l.Cancels) > 0) && !r.state.ended(value{l.view}) && endsInTeardown(l, r) && fits(l) &&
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
	closing := l.cancelIn > r.phase || cancel.Node.Does(model.AddCleanup) || cancel.Node.Op == mir.Defer && cancel.Up == nil
	if len(r.Stops) == 0 {
		return closing
	}
	return !slices.ContainsFunc(r.Stops, func(stop *Stop) bool {
		return !stop.state.ended(value{l.view}) || !cancel.Shares(stop.At) && (!closing || l.cancelIn != stop.phase)
	})
}

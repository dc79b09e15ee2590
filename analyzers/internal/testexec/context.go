package testexec

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A Lifetime is one context or stop channel.
type Lifetime struct {
	Made    *Trace
	Scope   *Scope
	Cancels []*Trace // the calls that ended it

	cell     int // holds yes once it may have ended
	parents  value
	view     *object // the context
	cancel   *object // its cancel or its channel, if that is kept
	ownEnd   bool    // the test framework ends it
	expires  bool    // something other than a cancel may end it
	cancelIn int     // the phase of the first cancel

	lastUse, cancelledAt int // times, on the clock of ids
}

// OfTest reports whether the test framework ends the context, as it does t.Context().
func (l *Lifetime) OfTest() bool { return l.ownEnd }

// ancestry yields the lifetimes whose end ends the contexts, nearest first. It reports whether all are known.
func ancestry(contexts value) (all []*Lifetime, known bool) {
	known = true
	seen := map[*Lifetime]bool{}
	for pending := slices.Clone(contexts); len(pending) > 0; pending = pending[1:] {
		switch t := pending[0]; {
		case t.kind == contextKind && !seen[t.life]:
			seen[t.life] = true
			all, pending = append(all, t.life), append(pending, t.life.parents...)
		case t.kind != contextKind && t != null[0]:
			known = false
		}
	}
	return all, known
}

// ended reports whether any of the contexts may have ended.
func (s *state) ended(contexts value) bool {
	all, known := ancestry(contexts)
	return !known || slices.ContainsFunc(all, func(l *Lifetime) bool { return len(s.get(l.cell)) > 0 })
}

func isCancellable(contexts value) bool {
	all, _ := ancestry(contexts)
	return slices.ContainsFunc(all, func(l *Lifetime) bool { return l.cancel != nil || l.ownEnd })
}

func isEndless(contexts value) bool {
	all, known := ancestry(contexts)
	return known && !isCancellable(contexts) && !slices.ContainsFunc(all, func(l *Lifetime) bool { return l.expires })
}

func (m *interpreter) newContext(l *Lifetime) value {
	l.cell, l.Scope = m.newID(), m.scope
	l.view = m.make(object{kind: contextKind, life: l})
	return value{l.view}
}

func (m *interpreter) derive(r libraryCall) []value {
	l := &Lifetime{Made: r.at, parents: r.arg(0)}
	switch r.effect {
	case model.WrapContext, model.DoneChannel:
		return []value{r.arg(0)}
	case model.SignalContext:
		l.parents, l.expires = nil, ctxflow.MaySignal(m.g, r.at.Node)
	case model.RootContext:
		l.parents = nil
	case model.GroupContext:
		l.expires = true
		return []value{unknown, m.newContext(l)}
	default:
		l.expires = r.effect != model.CancelContext
		if !m.isUnused(r.at.Node, ctxflow.IsDiscarded) {
			l.cancel = m.make(object{kind: cancelKind, life: l})
			m.lifetimes = append(m.lifetimes, l)
			return []value{m.newContext(l), {l.cancel}}
		}
	}
	return []value{m.newContext(l)}
}

// isUnused remembers the answer, since a helper makes its context anew for each test.
func (m *interpreter) isUnused(n *mir.Node, ask func(*callgraph.Graph, *mir.Node) bool) bool {
	if _, asked := m.unused[n]; !asked {
		m.unused[n] = ask(m.g, n)
	}
	return m.unused[n]
}

func (m *interpreter) makeChannel(at *Trace) value {
	l := &Lifetime{Made: at}
	m.newContext(l)
	channel := m.make(object{kind: channelKind, life: l})
	if !m.isUnused(at.Node, ctxflow.IsNeverClosed) {
		l.cancel = channel
	}
	return value{channel}
}

func (m *interpreter) narrow(channels value) value {
	var views value
	for _, t := range channels {
		if t.kind == channelKind {
			t = t.life.view
		}
		views = views.union(value{t})
	}
	return views
}

func (m *interpreter) close(channels value, at *Trace) {
	m.signal()
	for _, t := range channels {
		if t.kind == channelKind {
			m.end(t.life, at)
		}
	}
}

// end ends a lifetime, by a call or, with a nil trace, by any other means.
func (m *interpreter) end(l *Lifetime, at *Trace) {
	if m.isStuck() {
		return
	}
	if behind := m.mode.behind; behind != nil {
		if all, _ := ancestry(behind.contexts); slices.Contains(all, l) {
			return // it cannot run before that context has ended
		}
	}
	if at != nil && !m.mode.may {
		if l.Cancels = append(l.Cancels, at); len(l.Cancels) == 1 {
			l.cancelIn, l.cancelledAt = m.phase, m.newID()
		}
	}
	m.set(l.cell, yes)
}

// blockOn goes on from a wait that only the end of the contexts can end.
func (m *interpreter) blockOn(contexts value, at *Trace) {
	switch {
	case isEndless(contexts):
		m.stuckAt = at
		m.set(liveCell, nil)
	case !m.mode.async:
		for _, t := range contexts {
			if t.kind == contextKind {
				m.end(t.life, nil)
			}
		}
	}
}

func (m *interpreter) receive(f *frame, n *mir.Node) {
	if n.Int != 0 {
		return
	}
	m.await()
	if len(n.Args) == 0 {
		m.blocked = m.blocked.join(m.state)
	}
	if len(n.Args) == 1 && !m.mode.async {
		for _, t := range f.value(n.Args[0]) {
			if t.life != nil {
				m.end(t.life, nil)
			}
		}
	}
}

// signal notes that a goroutine tells others that its manager has ended.
func (m *interpreter) signal() {
	if m.mode.behind != nil {
		m.mode.behind.signals = true
	}
}

// await notes a wait that may be for the end of the managers that were cancelled.
func (m *interpreter) await() {
	if !m.mode.async {
		m.unawaited = slices.DeleteFunc(m.unawaited, func(r *Run) bool {
			r.awaited = r.signals && m.state.ended(r.contexts)
			return r.awaited || !r.signals
		})
	}
}

// HasCancel reports whether the user keeps a cancel, or a channel to close, for the lifetime.
func (l *Lifetime) HasCancel() bool { return l.cancel != nil }

// IsChannel reports whether the lifetime ends by close.
func (l *Lifetime) IsChannel() bool { return l.Made.Node.Op == mir.MakeChan }

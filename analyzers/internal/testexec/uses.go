package testexec

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
)

// noteUses records that code outside the slice is given contexts.
func (m *interpreter) noteUses(args []value) {
	for _, arg := range args {
		m.noteUse(arg)
	}
}

func (m *interpreter) noteUse(contexts value) {
	for _, o := range contexts {
		if o.kind == contextKind && !m.mode.may && o.life.lastUse != m.lastID && len(m.state.get(o.life.cell)) == 0 {
			o.life.lastUse = m.lastID
			m.noteUse(o.life.parents)
		}
	}
}

// since returns the time at which a step of the Stop's trace began to run.
func (s *Stop) since(at *Trace) int {
	if next := s.At.Below(at); next != nil && next.frame != at.frame {
		return next.frame.defers
	}
	return s.id
}

// IsUsedFrom reports whether a context is still used once a step of a Stop has begun:
//
//	env.Stop()
//	cloud.Release(ctx)
//	cancel()
func (t *Timeline) IsUsedFrom(g *callgraph.Graph, l *Lifetime, stop *Stop, at *Trace) bool {
	from := stop.since(at)
	if l.lastUse >= from || l.IsChannel() {
		return l.lastUse >= from
	}
	// A function outside the slice may read the context from a variable.
	isLater := func(time int) bool {
		return time >= from && (l.cancelledAt == 0 || time < l.cancelledAt) && (l.Scope.closedAt == 0 || time < l.Scope.closedAt)
	}
	for _, use := range ctxflow.UsesOf(g, l.Made.Node.Result(0)) {
		if use.Value.Op != mir.Load {
			continue
		}
		for n := range g.Outward(use.Node) {
			if slices.ContainsFunc(t.skipped[n.Func()], isLater) {
				return true
			}
		}
	}
	return false
}

// Follows reports whether the Stop comes after another, which itself comes after a run's start.
func (s *Stop) Follows(other *Stop, r *Run) bool { return r.id < other.id && other.id < s.id }

// FollowsIn reports whether the Stop comes after another, in the call of a function that a step runs in.
func (s *Stop) FollowsIn(other *Stop, at *Trace) bool {
	return at.frame.defers < other.id && other.id < s.id
}

// IsRestart reports whether the Stop's test starts the same environment again, with nothing new on it.
func (t *Timeline) IsRestart(s *Stop) bool {
	return slices.ContainsFunc(t.Envs, func(env *Env) bool {
		return env.running > s.id && env.Scope.Inside(s.Scope) && env.structs.is(s.Env.structs) &&
			!slices.ContainsFunc(t.Runs, func(r *Run) bool { return slices.Contains(r.Envs, env) })
	})
}

// noteKept marks the environments behind a value that is stored where it outlives their scope.
func (m *interpreter) noteKept(cell *object, v value) {
	if len(v) == 1 && v[0].kind == cellKind && !slices.Contains(v[0].storedIn, cell) {
		v[0].storedIn = append(v[0].storedIn, cell)
	}
	for _, up := range m.state.get(upCell) {
		if env := up.env; cell.predates(env.Scope) {
			env.Kept = env.Kept || slices.Contains(m.servers(v), up)
			env.inVariable = env.inVariable || v.unboxed().has(cellKind) && slices.Contains(m.servers(v), up)
		}
	}
}

// predates reports whether a variable or field was there before a scope opened.
func (o *object) predates(scope *Scope) bool {
	if len(o.inner) == 1 {
		return o.inner[0].predates(scope)
	}
	return o.name != "" || o.id < scope.cleanups
}

// EndsWith reports whether the context is first cancelled before a scope closes.
func (l *Lifetime) EndsWith(scope *Scope) bool { return l.cancelledAt < scope.closedAt }

// IsReplaced reports whether a result that was given a lifetime's cancel is given another's ahead of a Stop.
func (t *Timeline) IsReplaced(l *Lifetime, result *mir.Node, stop *Stop) bool {
	return slices.ContainsFunc(t.lifetimes, func(other *Lifetime) bool {
		return l.cell < other.cell && other.cell < stop.id && other.HasCancel() &&
			slices.ContainsFunc(other.Receivers(), func(at *Trace) bool { return at.Node == result })
	})
}

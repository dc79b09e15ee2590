package testexec

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// mustRun reports whether the code under way surely runs, at this point.
func (m *interpreter) mustRun() bool {
	return !m.mode.may && !m.mode.async && !m.isStuck()
}

// isStuck reports whether the path is behind a wait that never returns.
func (m *interpreter) isStuck() bool { return len(m.state.get(liveCell)) == 0 }

// startEnv starts an environment. One that was built in either of several branches counts as one.
func (m *interpreter) startEnv(r libraryCall) []value {
	structs, isWrapper := m.structs(r.arg(0)), model.Of(r.name).Has(model.NewEnvtest)
	if isWrapper {
		structs = value{m.make(object{kind: cellKind})}
	}
	unrelated := func(t *object) bool { return t.kind != cellKind || t.env != structs[0].env }
	if len(structs) == 0 || slices.ContainsFunc(structs, unrelated) || m.mode.may || m.mode.skipped {
		return nil
	}
	env := &Env{Start: r.at, Scope: m.scope, Existing: true, structs: structs, running: m.newID()}
	for _, obj := range structs {
		obj.env = env
		env.Existing = env.Existing && m.mayUseExistingCluster(obj)
		if obj.inner.has(unknownKind) || obj.name != "" && !m.g.IsPrivate(obj.name) {
			env.markUnknown("it is kept where code out of view can reach it")
		}
	}
	env.inVariable = structs[0].predates(m.scope) || m.isInVariable(structs[0])
	env.Kept = env.inVariable
	m.Envs = append(m.Envs, env)
	m.add(upCell, structs[:1])
	m.register(m.scope.cleanups, func() {
		env.WouldHang = env.WouldHang || env.Skipped == nil && len(m.late(env)) > 0
	})
	if isWrapper {
		return []value{structs}
	}
	config := m.builtOn(structs)
	config[0].nonNil = true
	for _, field := range m.field(structs, model.EnvironmentConfig) {
		m.set(field.id, config)
	}
	return []value{config}
}

// isInVariable reports whether a struct was stored where it outlives the scope under way.
func (m *interpreter) isInVariable(o *object) bool {
	return slices.ContainsFunc(o.storedIn, func(cell *object) bool { return cell.predates(m.scope) })
}

func (m *interpreter) mayUseExistingCluster(obj *object) bool {
	flag := func(of *object) value { return m.state.get(m.cell(slot{of, model.UseExistingCluster}).id) }
	return slices.ContainsFunc(flag(obj).union(flag(unknown[0])), func(t *object) bool { return t != no[0] && t != null[0] })
}

// summary returns the object that stands for all that an environment may be.
func (t *object) summary() value {
	if t.env != nil {
		return t.env.structs[:1]
	}
	return value{t}
}

const unknownStop = "a Stop whose environment is not known may stop it"

func (m *interpreter) stopEnv(r libraryCall) {
	if r.at.Find(m.isBehindUnsetVariable) != nil {
		return
	}
	var structs value
	for _, obj := range m.structs(r.arg(0)) {
		structs = structs.union(obj.summary())
	}
	if len(structs) == 1 && structs[0].inner.is(unknown) { // a field of a struct that is not known
		field := structs[0].name
		structs = slices.DeleteFunc(slices.Clone(m.state.get(upCell)), func(t *object) bool { return t.name != field })
		if len(structs) == 0 {
			m.markUnknown(unknownStop)
		}
	}
	for _, obj := range structs {
		switch env := obj.env; {
		case env == nil:
			if obj.kind != cellKind || obj.inner.has(unknownKind) {
				m.markUnknown(unknownStop)
			}
		case m.mode.skipped || m.isStuck():
			env.Skipped, env.WouldHang = m.stuckAt, len(m.late(env)) > 0
		default:
			if env.Reached = true; m.mustRun() && m.onlyOneUp(structs) {
				m.recordStop(env, r.at)
			}
		}
	}
}

// onlyOneUp reports whether a Stop that may mean several environments can only matter to one.
func (m *interpreter) onlyOneUp(structs value) bool {
	up := m.state.get(upCell)
	return len(slices.DeleteFunc(slices.Clone(structs), func(t *object) bool { return !slices.Contains(up, t) })) <= 1
}

func (m *interpreter) recordStop(env *Env, at *Trace) {
	for scope := m.scope; scope != nil; scope = scope.Parent {
		if scope.Parallel && !env.Scope.Inside(scope) {
			return // the subtest really runs after its parent's body
		}
		m.callBack(scope)
	}
	stop := &Stop{At: at, Env: env, Scope: m.scope, id: m.newID(), state: m.state, phase: m.phase, cleanup: m.scope.running}
	for _, t := range m.state.get(env.running) {
		stop.met = append(stop.met, t.run)
		env.hangs = env.hangs || !m.state.ended(t.run.contexts) && slices.Contains(t.run.Envs, env)
		if t.run.Stops = append(t.run.Stops, stop); m.isUnawaited(t.run) {
			stop.Unawaited = append(stop.Unawaited, t.run)
		}
	}
	if stop.Late = m.late(env); env.Existing || env.unknown != "" {
		stop.Late, stop.Unawaited = nil, nil
	}
	m.Stops, env.Stops = append(m.Stops, stop), append(env.Stops, stop)
	m.set(env.running, nil)
	m.set(upCell, slices.DeleteFunc(slices.Clone(m.state.get(upCell)), func(t *object) bool { return t == env.structs[0] }))
}

func (m *interpreter) isUnawaited(r *Run) bool {
	all, _ := ancestry(r.contexts)
	cancelled := slices.ContainsFunc(all, func(l *Lifetime) bool { return (l.ownEnd || len(l.Cancels) > 0) && len(m.state.get(l.cell)) > 0 })
	return r.Manager && r.Async && !r.awaited && cancelled
}

// late returns what still runs against the environment although it could have been cancelled.
func (m *interpreter) late(env *Env) (runs []*Run) {
	for _, t := range m.state.get(env.running) {
		if !m.state.ended(t.run.contexts) && isCancellable(t.run.contexts) {
			runs = append(runs, t.run)
		}
	}
	return runs
}

// exit ends the process, and tries the deferred calls that this skips to see if one holds a Stop.
func (m *interpreter) exit(at *Trace) {
	if m.mustRun() {
		m.final, m.stuckAt = m.final.join(m.state), at
		skipped := m.mode
		skipped.skipped = true
		if top := m.top; !m.mode.skipped {
			m.in(skipped, func() {
				for f := top; f != nil; f = f.caller {
					m.unwind(f.defers)
				}
			})
		}
	}
	m.state = nil
}

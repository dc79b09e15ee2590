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

func (m *interpreter) newManager(r libraryCall) []value {
	manager := m.builtOn(r.arg(0))
	manager[0].name = r.name.Owner() + ".Manager"
	if r.name.Under(model.Cluster) {
		manager[0].name = model.Cluster + ".Cluster"
	}
	for _, options := range m.structs(r.arg(1)) {
		if options.kind != cellKind {
			options = nil // any options may be meant
		}
		manager[0].inner = manager[0].inner.union(m.state.get(m.cell(slot{options, model.BaseContext}).id))
	}
	return []value{manager}
}

// start begins a manager, cache or informer.
func (m *interpreter) start(r libraryCall) {
	if m.mode.may || m.mode.skipped || m.isStuck() || len(r.args) < 2 {
		return
	}
	if r.effect != model.StartInformers && !m.mode.async && mayFailFirst(r.at.Node) && isEndless(r.arg(1)) {
		return
	}
	run := &Run{
		Start: r.at, Manager: r.effect == model.RunManager, Scope: m.scope, Async: m.mode.async || r.effect == model.StartInformers,
		id: m.newID(), contexts: r.arg(1), state: m.state, phase: m.phase, signals: m.mode.grouped,
	}
	if run.Manager {
		run.contexts = run.contexts.union(m.baseContexts(r))
		m.unawaited = append(m.unawaited, run)
	}
	run.Endless = isEndless(run.contexts)
	servers := m.serversOf(r.arg(0), run.Manager)
	for _, server := range servers {
		run.Envs = append(run.Envs, server.env)
	}
	if len(servers) == 0 && run.Manager && run.Endless {
		servers = m.serversOf(unknown, true) // it may reach one by a kubeconfig, so its fix cancels ahead of that Stop
	}
	for _, server := range servers {
		m.add(server.env.running, value{m.make(object{kind: runKind, run: run})})
	}
	m.Runs = append(m.Runs, run)
	if r.effect != model.StartInformers {
		if m.blockOn(r.arg(1), r.at); m.mode.async {
			m.mode.behind = run
		}
	}
}

// baseContexts returns what a manager's Options.BaseContext supplies.
func (m *interpreter) baseContexts(r libraryCall) (contexts value) {
	for _, manager := range r.arg(0) {
		supply := manager.inner
		if manager.kind != libraryKind {
			supply = m.state.get(m.cell(slot{name: model.BaseContext}).id)
		}
		if len(supply) > 0 {
			m.mayRun(func() { contexts = contexts.union(append(m.call(supply, nil, r.at), unknown)[0]) })
		}
	}
	return contexts
}

// serversOf returns the environments that a manager or informer talks to. A manager of unknown
// make talks to the only one that is up; an informer may well have a fake client.
func (m *interpreter) serversOf(runner value, manager bool) value {
	servers := m.servers(runner)
	if manager && (servers.is(unknown) || len(servers) == 0 && runner.has(boxKind)) {
		up := slices.DeleteFunc(slices.Clone(m.state.get(upCell)), func(t *object) bool { return !m.scope.Inside(t.env.Scope) })
		if len(up) == 1 {
			return up
		}
	}
	return servers.without(unknownKind)
}

// startEnv starts an environment. One that was built in either of several branches counts as one.
func (m *interpreter) startEnv(r libraryCall) []value {
	structs := m.structs(r.arg(0))
	unrelated := func(t *object) bool { return t.kind != cellKind || t.env != structs[0].env }
	if len(structs) == 0 || slices.ContainsFunc(structs, unrelated) || m.mode.may || m.mode.skipped {
		return nil
	}
	env := &Env{Start: r.at, Scope: m.scope, Existing: true, structs: structs, running: m.newID()}
	for _, obj := range structs {
		obj.env = env
		env.Existing = env.Existing && m.mayUseExistingCluster(obj)
		env.unknown = env.unknown || obj.inner.has(unknownKind) || obj.name != "" && !m.g.IsPrivate(obj.name)
	}
	env.Kept = structs[0].predates(m.scope)
	m.Envs = append(m.Envs, env)
	m.add(upCell, structs[:1])
	m.register(m.scope.cleanups, func() {
		env.WouldHang = env.WouldHang || env.Skipped == nil && len(m.late(env)) > 0
	})
	return []value{m.builtOn(structs)}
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

func (m *interpreter) stopEnv(r libraryCall) {
	var structs value
	for _, obj := range m.structs(r.arg(0)) {
		structs = structs.union(obj.summary())
	}
	if len(structs) == 1 && structs[0].inner.is(unknown) { // a field of a struct that is not known
		field := structs[0].name
		structs = slices.DeleteFunc(slices.Clone(m.state.get(upCell)), func(t *object) bool { return t.name != field })
		if len(structs) == 0 {
			m.markUnknown()
		}
	}
	for _, obj := range structs {
		switch env := obj.env; {
		case env == nil:
			if obj.kind != cellKind || obj.inner.has(unknownKind) {
				m.markUnknown()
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
		for _, t := range scope.callbacks {
			m.callEscaped(t)
		}
	}
	stop := &Stop{At: at, Env: env, Scope: m.scope, id: m.newID(), state: m.state, phase: m.phase, cleanup: m.scope.running}
	for _, t := range m.state.get(env.running) {
		env.hangs = env.hangs || !m.state.ended(t.run.contexts) && slices.Contains(t.run.Envs, env)
		if t.run.Stops = append(t.run.Stops, stop); m.isUnawaited(t.run) {
			stop.Unawaited = append(stop.Unawaited, t.run)
		}
	}
	if stop.Late = m.late(env); env.Existing || env.unknown {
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

// findLeaks marks the environments that are up when the process ends, and that no Stop can reach.
func (m *interpreter) findLeaks() {
	for _, obj := range m.final.get(upCell) {
		env := obj.env
		env.Leaks = !env.Reached && !env.unknown && !env.Existing && !slices.ContainsFunc(env.structs, func(t *object) bool { return t.escaped })
	}
}

package testexec

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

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

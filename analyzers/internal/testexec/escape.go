package testexec

import "slices"

// escape hands a value to code that is not seen, which may call, close or stop it at any time.
func (m *interpreter) escape(v value) {
	for _, t := range v {
		switch t.kind {
		case cancelKind, channelKind:
			m.end(t.life, nil)
		case cellKind:
			if !t.escaped {
				t.escaped, t.escapedAt = true, m.current
				m.escape(m.state.get(t.id))
			}
		case entryKind:
			if t.entry != nil {
				m.escapeAll(t.entry.args)
			}
		case funcKind, boxKind:
			if !t.escaped {
				t.escaped = true
				m.keepCallback(t)
				m.callEscaped(t)
			}
		default:
		}
	}
}

// keepCallback notes a function or box that unseen code may call until the scope ends. Of those that
// callbacks make in their turn, the first from each place stands for the rest.
func (m *interpreter) keepCallback(o *object) {
	if !m.mode.may || o.id < m.guess.since || !slices.ContainsFunc(m.scope.callbacks, func(kept *object) bool { return kept.node == o.node }) {
		m.scope.callbacks = append(m.scope.callbacks, o)
	}
}

// callBack runs a scope's callbacks on the present state.
func (m *interpreter) callBack(scope *Scope) {
	m.mayRun(func() {
		for i := 0; i < len(scope.callbacks); i++ { //nolint:intrange // a call may hand on more
			m.callEscaped(scope.callbacks[i])
		}
	})
}

func (m *interpreter) callEscaped(t *object) {
	m.mayRun(func() {
		if t.kind == funcKind {
			m.escapeAll(m.call(value{t}, nil, t.outer.at(t.node)))
			return
		}
		for _, method := range m.methods[t.name] {
			if t.node.Offers(method.Name.Name()) {
				m.mayRun(func() { m.escapeAll(m.callOwn(method, nil, []value{t.inner}, nil)) })
			}
		}
		m.escape(t.inner)
	})
}

func (m *interpreter) escapeAll(values []value) {
	for _, v := range values {
		m.escape(v)
	}
}

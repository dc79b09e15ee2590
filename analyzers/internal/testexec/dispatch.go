package testexec

import (
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// merged lets one receiver stand for all the nameless ones that libraries made, since they answer a
// call alike. A field that each of a suite's tests sets holds hundreds.
func (m *interpreter) merged(receivers value) value {
	var alike, others value
	for _, o := range receivers {
		if o.kind == libraryKind && o.name == "" && o.env == nil {
			alike = append(alike, o)
		} else {
			others = append(others, o)
		}
	}
	if len(alike) < 2 {
		return receivers
	}
	return others.union(m.builtOn(alike))
}

// dispatch calls an interface's method on one receiver.
func (m *interpreter) dispatch(receiver *object, r libraryCall) []value {
	method := r.name.Name()
	r.args = append([]value{value{receiver}.unboxed()}, r.args[min(1, len(r.args)):]...)
	owner := receiver.name
	if receiver.kind == testKind {
		owner = "testing.TB"
	}
	if fn, promoted := m.method(owner, method, r.args[0], map[model.Symbol]bool{}); fn != nil {
		return m.callOwn(fn, nil, append([]value{promoted}, r.args[1:]...), r.at)
	}
	if effects := model.Of(owner + "." + model.Symbol(method)); effects.Meets(model.Lifecycle) || receiver.kind == libraryKind {
		return m.library(r, effects)
	}
	// The receiver is not known, or the method is that of an embedded interface.
	m.mayRun(func() {
		for _, fn := range m.g.Methods(method) {
			if m.roles[fn] == ends && takes(fn, len(r.args)) && m.active[callContext{fn: fn}] == 0 {
				m.mayRun(func() { m.escapeAll(m.callOwn(fn, nil, append([]value{unknown}, r.args[1:]...), r.at)) })
			}
		}
	})
	if receiver.kind == boxKind && model.OfMethodsNamed(method).Has(model.StopEnvtest) {
		m.markUnknown("an interface's Stop may stop it")
	}
	r.args[0] = unknown
	return m.opaque(r)
}

func takes(fn *mir.Func, args int) bool {
	return args == len(fn.Params) || fn.Variadic && args >= len(fn.Params)-1
}

// method returns the body of a type's method, its own or an embedded struct's, and the receiver for it.
func (m *interpreter) method(owner model.Symbol, name string, receiver value, seen map[model.Symbol]bool) (*mir.Func, value) {
	if fn := m.g.Func(owner + "." + model.Symbol(name)); fn != nil || owner == "" || seen[owner] {
		return fn, receiver
	}
	seen[owner] = true
	for _, field := range m.g.Fields(owner) {
		if field.Embeds() && m.g.Owns(field.Type) {
			if fn, embedded := m.method(field.Type, name, m.structs(m.field(receiver, field.Name)), seen); fn != nil {
				return fn, embedded
			}
		}
	}
	return nil, nil
}

package testexec

import (
	"go/token"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A slot is a package variable, or a field of an object. With a nil object and a field's name it
// is that field of all objects, which answers wherever the object is not known.
type slot struct {
	object *thing
	name   model.Symbol
}

func (m *machine) cell(s slot) *thing {
	if m.cells[s] == nil {
		m.cells[s] = m.make(thing{kind: cellThing, name: s.name})
		if s.object != nil {
			m.cells[s].inner = value{s.object}
		}
	}
	return m.cells[s]
}

// objects returns the structs at some addresses. A copy of a struct goes by its original.
func (m *machine) objects(addresses value) value {
	if addresses = addresses.unboxed(); !addresses.has(cellThing) {
		return addresses
	}
	var found []*thing
	for _, t := range addresses {
		if held := m.state.get(t.id); t.kind == cellThing && len(held) > 0 {
			found = append(found, held...)
		} else {
			found = append(found, t)
		}
	}
	return valueOf(found)
}

func (m *machine) field(base value, name model.Symbol) value {
	var addresses []*thing
	for _, object := range m.objects(base) {
		if object.kind != testThing {
			object = m.cell(slot{object, name})
		}
		addresses = append(addresses, object)
	}
	return valueOf(addresses)
}

func (m *machine) load(f *frame, n *mir.Node) value {
	address := n.Args[0]
	if n.Kind == mir.Struct {
		return m.objects(f.value(address))
	}
	if address.Name == model.NeverStop {
		return m.newContext(&Lifetime{Made: f.at(n)})
	}
	var loaded value
	for _, cell := range f.value(address) {
		held := m.state.get(cell.id)
		switch {
		case cell.kind != cellThing:
			held = unknown
		case address.Op != mir.FieldAddr:
		case len(held) > 0 && !cell.inner.is(unknown):
			held = held.union(m.state.get(m.cell(slot{unknown[0], address.Name}).id))
		case m.g.Owns(address.Name):
			held = m.state.get(m.cell(slot{name: address.Name}).id)
		default:
			held = m.made(cell.inner)
		}
		if len(held) == 0 {
			held = unknown // code that was skipped may have set it
		}
		loaded = loaded.union(held)
	}
	return loaded
}

func (m *machine) store(f *frame, n *mir.Node) {
	address, cells, v := n.Args[0], f.value(n.Args[0]), f.value(n.Args[1])
	if v.has(flagThing) && address.Name != model.UseExistingCluster {
		v = v.without(flagThing)
	}
	if m.leavesView(address) || cells.has(unknownThing) || slices.ContainsFunc(cells, func(t *thing) bool { return t.escaped }) {
		m.escape(v)
	}
	if address.Op == mir.FieldAddr {
		m.add(m.cell(slot{name: address.Name}).id, v)
		m.builtFrom(m.objects(f.value(address.Args[0])), v)
	}
	for _, cell := range cells {
		switch {
		case cell.kind != cellThing:
			continue
		case len(cells) > 1 || cell.inner.is(unknown):
			m.add(cell.id, v)
		default:
			m.set(cell.id, v)
		}
		hold(v, holder{address, f, cell})
	}
}

// leavesView reports whether a library or an importer can read what is stored at the address.
func (m *machine) leavesView(address *mir.Node) bool {
	if address.Op != mir.Global && address.Op != mir.FieldAddr || address.Name == model.BaseContext {
		return false
	}
	return !m.g.Owns(address.Name) || !m.g.Closed() && token.IsExported(address.Name.Name())
}

func (v value) without(k kind) value {
	var rest value
	for _, t := range v {
		if t.kind != k {
			rest = append(rest, t)
		}
	}
	return rest
}

func (m *machine) bind(f *frame, n *mir.Node, v value) {
	f.values[n] = v
	if n.Op == mir.Param || n.Op == mir.Result || n.Op == mir.MakeChan {
		hold(v, holder{n, f, nil})
	}
}

// escape hands a value to code that is not seen, which may call, close or stop it at any time.
func (m *machine) escape(v value) {
	for _, t := range v {
		switch t.kind {
		case cancelThing, channelThing:
			m.end(t.life, nil)
		case cellThing:
			if !t.escaped {
				t.escaped = true
				m.escape(m.state.get(t.id))
			}
		case funcThing, boxThing:
			if !t.escaped {
				t.escaped = true
				m.scope.handed = append(m.scope.handed, t)
				m.callHanded(t)
			}
		default:
		}
	}
}

func (m *machine) callHanded(t *thing) {
	m.perhaps(func() {
		if t.kind == funcThing {
			m.escapeAll(m.call(value{t}, nil, t.outer.at(t.node)))
			return
		}
		for _, method := range m.methods[t.name] {
			if t.node.Offers(method.Name.Name()) {
				m.perhaps(func() { m.escapeAll(m.enter(method, nil, []value{t.inner}, nil)) })
			}
		}
		m.escape(t.inner)
	})
}

func (m *machine) escapeAll(values []value) {
	for _, v := range values {
		m.escape(v)
	}
}

// servers returns the environments that the values were built from, and unknown if there may be more.
func (m *machine) servers(values ...value) value {
	var found value
	for _, v := range values {
		for _, t := range m.objects(v) {
			if found = found.union(t.servers); t.kind == unknownThing || t.env != nil {
				found = found.union(t.standIn())
			}
			if t.kind == cellThing || t.kind == funcThing {
				found = found.union(m.servers(t.inner))
			}
		}
	}
	return found
}

// captured returns the environments that a literal's variables were built from, as with a ListWatch's client.
func (m *machine) captured(outer *frame, literal *mir.Func) (servers value) {
	for n := range literal.Nodes() {
		if n.Op == mir.Load && n.Args[0].Func() != literal {
			servers = servers.union(m.servers(outer.value(n.Args[0])).without(unknownThing))
		}
	}
	return servers
}

// made returns what a library makes of some values.
func (m *machine) made(from ...value) value {
	return value{m.make(thing{kind: libraryThing, servers: m.servers(from...)})}
}

// builtFrom notes that a struct, such as an informer's options or a manager's wrapper, holds a client.
func (m *machine) builtFrom(objects, v value) {
	for _, object := range objects {
		if object.kind == cellThing && object.env == nil {
			object.servers = object.servers.union(m.servers(v).without(unknownThing))
		}
	}
}

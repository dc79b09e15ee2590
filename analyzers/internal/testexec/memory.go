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
	obj  *object
	name model.Symbol
}

func (m *interpreter) cell(s slot) *object {
	if m.cells[s] == nil {
		m.cells[s] = m.make(object{kind: cellKind, name: s.name})
		if s.obj != nil {
			m.cells[s].inner = value{s.obj}
			if s.obj.kind == cellKind {
				s.obj.fields = append(s.obj.fields, m.cells[s])
			}
		}
	}
	return m.cells[s]
}

// structs returns the structs at some addresses. A copy of a struct goes by its original.
func (m *interpreter) structs(addresses value) value {
	if addresses = addresses.unboxed(); !addresses.has(cellKind) {
		return addresses
	}
	var found []*object
	for _, t := range addresses {
		if held := m.state.get(t.id); t.kind == cellKind && len(held) > 0 {
			found = append(found, held...)
		} else {
			found = append(found, t)
		}
	}
	return valueOf(found)
}

func (m *interpreter) field(base value, name model.Symbol) value {
	var addresses []*object
	for _, obj := range m.structs(base) {
		if obj.kind != testKind {
			obj = m.cell(slot{obj, name})
		}
		addresses = append(addresses, obj)
	}
	return valueOf(addresses)
}

func (m *interpreter) load(f *frame, n *mir.Node) value {
	address := n.Args[0]
	if n.Kind == mir.Struct {
		return m.structs(f.value(address))
	}
	if address.Name == model.NeverStop {
		return m.newContext(&Lifetime{Made: f.at(n)})
	}
	var loaded value
	for _, cell := range f.value(address) {
		held := m.state.get(cell.id)
		switch {
		case cell.kind != cellKind:
			held = unknown
		case address.Op != mir.FieldAddr:
		case len(held) > 0 && !cell.inner.is(unknown):
			held = held.union(m.state.get(m.cell(slot{unknown[0], address.Name}).id))
		case m.g.Owns(address.Name):
			held = m.state.get(m.cell(slot{name: address.Name}).id)
		default:
			held = m.builtOn(cell.inner)
		}
		if len(held) == 0 {
			held = unknown // code that was skipped may have set it
		}
		loaded = loaded.union(held)
	}
	return loaded
}

func (m *interpreter) store(f *frame, n *mir.Node) {
	address, cells, v := n.Args[0], f.value(n.Args[0]), f.value(n.Args[1])
	if v.has(flagKind) && address.Name != model.UseExistingCluster {
		v = v.without(flagKind)
	}
	if m.leavesView(address) || cells.has(unknownKind) || slices.ContainsFunc(cells, func(t *object) bool { return t.escaped }) {
		m.escape(v)
	}
	if address.Op == mir.FieldAddr {
		m.add(m.cell(slot{name: address.Name}).id, v)
		m.builtFrom(m.structs(f.value(address.Args[0])), v)
	}
	for _, cell := range cells {
		switch {
		case cell.kind != cellKind:
			continue
		case len(cells) > 1 || cell.inner.is(unknown):
			m.add(cell.id, v)
		default:
			m.set(cell.id, v)
		}
		hold(v, holder{address, f, cell})
		m.noteKept(cell, v)
	}
}

// leavesView reports whether a library or an importer can read what is stored at the address.
func (m *interpreter) leavesView(address *mir.Node) bool {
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

func (m *interpreter) bind(f *frame, n *mir.Node, v value) {
	f.values[n] = v
	if n.Op == mir.Param || n.Op == mir.Result || n.Op == mir.MakeChan {
		hold(v, holder{n, f, nil})
	}
}

// servers returns the environments that the values were built from, and unknown if there may be more.
func (m *interpreter) servers(values ...value) value {
	var found value
	for _, v := range values {
		for _, t := range m.structs(v) {
			if found = found.union(t.servers); t.kind == unknownKind || t.env != nil {
				found = found.union(t.summary())
			}
			if t.kind == cellKind || t.kind == funcKind {
				found = found.union(m.servers(t.inner))
			}
		}
	}
	return found
}

// captured returns the environments that a literal's variables were built from, as with a ListWatch's client.
func (m *interpreter) captured(outer *frame, literal *mir.Func) (servers value) {
	for n := range literal.Nodes() {
		if n.Op == mir.Load && n.Args[0].Func() != literal {
			servers = servers.union(m.servers(outer.value(n.Args[0])).without(unknownKind))
		}
	}
	return servers
}

// builtOn returns what a library makes of some values.
func (m *interpreter) builtOn(from ...value) value {
	return value{m.make(object{kind: libraryKind, servers: m.servers(from...)})}
}

// builtFrom notes that a struct, such as an informer's options or a manager's wrapper, holds a client.
func (m *interpreter) builtFrom(structs, v value) {
	for _, obj := range structs {
		if obj.kind == cellKind && obj.env == nil {
			obj.servers = obj.servers.union(m.servers(v).without(unknownKind))
		}
	}
}

package testexec

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A node is a container, spec, hook or table entry of Ginkgo's.
type node struct {
	libraryCall
	hooks      map[string][]*node
	members    []*node
	hasPending bool // some members never run
}

// A suite is Ginkgo's tree.
type suite struct {
	root     node
	building *node // the container whose body runs
}

// repeats is how many specs stand for any number of like ones. Two show what a hook does when it runs again.
const repeats = 2

func (m *interpreter) ginkgo(r libraryCall) []value {
	switch parent := m.suite.building; {
	case r.effect == model.GinkgoT:
		return []value{{m.make(object{kind: testKind})}}
	case r.effect == model.DeferCleanup:
		m.register(m.scope.cleanups, func() { m.deferredCleanup(r) })
	case r.effect == model.RunSpecs:
		m.runSpecs()
	case r.effect == model.PendingSpec, r.isDecorated(model.Pending):
		m.notePending(r)
		return []value{{m.make(object{kind: entryKind})}}
	case r.effect == model.TableEntry:
		return []value{{m.make(object{kind: entryKind, entry: &r})}}
	case m.mode.may:
		return m.opaque(r) // where it stands in the tree is not known
	case r.effect == model.SpecHook:
		if parent.hooks == nil {
			parent.hooks = map[string][]*node{}
		}
		parent.hooks[r.name.Name()] = append(parent.hooks[r.name.Name()], &node{libraryCall: r})
	default:
		for range m.copies(r) {
			parent.members = append(parent.members, &node{libraryCall: r})
		}
	}
	return nil
}

// isDecorated reports whether a decorator is among the arguments:
//
//	It("name", Pending, func() { … })
func (r libraryCall) isDecorated(decorator model.Symbol) bool {
	return slices.ContainsFunc(r.args, func(arg value) bool { return len(arg) == 1 && arg[0].name == decorator })
}

func (m *interpreter) notePending(r libraryCall) {
	m.suite.building.hasPending = true
	for _, fn := range r.functions() {
		if fn[0].node != nil {
			m.pending[fn[0].node] = true
		}
	}
}

// copies returns how often a node's body runs: once, or for a table once for each entry that is not pending.
//
//	DescribeTable("name", body, Entry("runs"), XEntry("does not"))
func (m *interpreter) copies(r libraryCall) int {
	if !model.Of(r.name).Has(model.SpecTable) {
		return 1
	}
	live := 0
	for i, arg := range r.args {
		switch {
		case arg.has(entryKind):
			if m.escape(arg); slices.ContainsFunc(arg, func(o *object) bool { return o.entry != nil }) {
				live++
			}
		case arg.has(unknownKind) && (r.at == nil || i >= len(r.at.Node.Args) || r.at.Node.Args[i] != nil):
			live += repeats // a list of entries
		}
	}
	if live == 0 {
		m.notePending(r)
	}
	return min(live, repeats)
}

// build runs the bodies of a container's containers, and thins out the specs that are outside the slice.
func (m *interpreter) build(container *node) {
	plain := 0
	container.members = slices.DeleteFunc(container.members, func(member *node) bool {
		if slices.ContainsFunc(member.functions(), m.isRelevant) {
			return false
		}
		plain++
		member.effect = model.SpecLeaf
		return plain > repeats
	})
	for _, member := range container.members {
		if member.effect == model.SpecContainer {
			m.suite.building = member
			m.resetBudget()
			m.node(member)
			m.build(member)
		}
	}
	m.suite.building = &m.suite.root
}

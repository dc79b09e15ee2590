package testexec

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A node is a container, spec or hook of Ginkgo's.
type node struct {
	libraryCall
	hooks   map[string][]*node
	members []*node
}

// A suite is Ginkgo's tree.
type suite struct {
	root     node
	building *node // the container whose body runs
}

// maxPlainSpecs is how many specs that are not executed stand for the rest of a container's. Two
// show what a hook does when it runs again.
const maxPlainSpecs = 2

func (m *interpreter) ginkgo(r libraryCall) []value {
	parent := m.suite.building
	if m.mode.may && (r.effect == model.SpecHook || r.effect == model.SpecContainer || r.effect == model.SpecLeaf) {
		return m.opaque(r) // where it stands in the tree is not known
	}
	switch r.effect {
	case model.GinkgoT:
		return []value{{m.make(object{kind: testKind})}}
	case model.DeferCleanup:
		m.register(m.scope.cleanups, func() { m.call(r.arg(0), r.args[1:], r.at) })
	case model.RunSpecs:
		m.runSpecs()
	case model.SpecHook:
		if parent.hooks == nil {
			parent.hooks = map[string][]*node{}
		}
		parent.hooks[r.name.Name()] = append(parent.hooks[r.name.Name()], &node{libraryCall: r})
	default:
		parent.members = append(parent.members, &node{libraryCall: r})
	}
	return nil
}

func (m *interpreter) runSpecs() {
	root := m.suite.root
	if m.suite.root = (node{}); len(root.hooks) == 0 && len(root.members) == 0 {
		return
	}
	m.build(&root)
	m.open(true).Suite = true
	m.hooks(&root, "BeforeSuite", "SynchronizedBeforeSuite")
	m.specs(&root)
	m.phase++
	m.hooks(&root, "AfterSuite", "SynchronizedAfterSuite")
	m.runBody(func() { m.unwind(m.scope.cleanups) })
	m.hooks(&root, "ReportAfterSuite")
	m.finish()
}

// build runs the bodies of a container's containers, and thins out its plain specs.
func (m *interpreter) build(container *node) {
	plain := 0
	container.members = slices.DeleteFunc(container.members, func(member *node) bool {
		if slices.ContainsFunc(member.functions(), m.isRelevant) {
			return false
		}
		plain++
		member.effect = model.SpecLeaf
		return plain > maxPlainSpecs
	})
	for _, member := range container.members {
		if member.effect == model.SpecContainer {
			m.suite.building = member
			m.node(member)
			m.build(member)
		}
	}
	m.suite.building = &m.suite.root
}

// node runs the functions of a node. One that takes a context gets one that ends with it.
func (m *interpreter) node(n *node) {
	for _, fn := range n.functions() {
		l := &Lifetime{Made: n.at, ownEnd: true}
		args := []value{unknown}
		if body := m.g.Func(fn[0].name); body != nil && body.Param(0) != nil && body.Param(0).Kind == mir.Context {
			args[0] = m.newContext(l)
		}
		m.runBody(func() { m.call(fn, args, n.at) })
		if l.view != nil {
			m.end(l, nil)
		}
	}
}

func (m *interpreter) hooks(container *node, names ...string) {
	for _, name := range names {
		for _, hook := range container.hooks[name] {
			m.node(hook)
		}
	}
}

func (m *interpreter) specs(root *node) {
	all := leaves([]*node{root})
	ordered := map[*node]*Scope{} // of the containers whose BeforeAll has run
	for i, spec := range all {
		var next []*node
		if i+1 < len(all) {
			next = all[i+1]
		}
		m.resetBudget()
		m.spec(spec, next, ordered)
	}
}

// leaves returns the path to each spec below the last node of a path. An empty container counts as one.
func leaves(path []*node) (paths [][]*node) {
	last := path[len(path)-1]
	if len(last.members) == 0 {
		return [][]*node{path}
	}
	for _, member := range last.members {
		paths = append(paths, leaves(append(slices.Clip(path), member))...)
	}
	return paths
}

// spec runs one spec between its containers' hooks, in Ginkgo's order. next is the path of the
// spec that follows, which tells whose AfterAll is due.
func (m *interpreter) spec(path, next []*node, ordered map[*node]*Scope) {
	suite := m.scope
	opened := m.openOrdered(path, ordered)
	own := m.open(true)
	forAll := func(container *node, name string) {
		m.scope = ordered[container]
		m.hooks(container, name)
		m.scope = own
	}
	m.phase++
	for _, container := range path {
		if slices.Contains(opened, container) {
			forAll(container, "BeforeAll")
		}
		m.hooks(container, "BeforeEach")
	}
	m.innermost(path)
	closing := 1
	for _, container := range slices.Backward(path) {
		if m.hooks(container, "AfterEach"); ordered[container] != nil && !slices.Contains(next, container) {
			forAll(container, "AfterAll")
			closing++
		}
	}
	for range closing {
		m.finish()
	}
	m.scope = suite
}

// openOrdered enters the scopes of the containers that have a BeforeAll or AfterAll, and returns
// those whose first spec this is.
func (m *interpreter) openOrdered(path []*node, ordered map[*node]*Scope) (opened []*node) {
	for _, container := range path {
		if len(container.hooks["BeforeAll"])+len(container.hooks["AfterAll"]) == 0 {
			continue
		}
		if ordered[container] == nil {
			ordered[container], opened = m.open(true), append(opened, container)
		}
		m.scope = ordered[container]
	}
	return opened
}

// innermost runs a spec's body with the hooks that stand closest to it.
func (m *interpreter) innermost(path []*node) {
	for _, container := range path {
		m.hooks(container, "JustBeforeEach")
	}
	if leaf := path[len(path)-1]; leaf.effect == model.SpecLeaf {
		m.node(leaf)
	}
	m.phase++
	for _, container := range slices.Backward(path) {
		m.hooks(container, "JustAfterEach")
	}
}

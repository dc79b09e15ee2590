package testexec

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A path leads from the root of Ginkgo's tree to a spec.
type path []*node

// A group is the specs of an ordered container, which share what is set up once for them.
type group struct {
	all  *Scope // of BeforeAll and AfterAll
	once *Scope // of the hooks further out that are OncePerOrdered
}

// A specRun is one spec among its neighbours.
type specRun struct {
	*interpreter
	path, previous, next path
	groups               map[*node]*group
}

func (m *interpreter) runSpecs() {
	root := m.suite.root
	if m.suite.root = (node{}); len(root.hooks) == 0 && len(root.members) == 0 {
		return
	}
	m.build(&root)
	m.open(true).Suite = true
	m.suiteHooks(&root, "BeforeSuite", "SynchronizedBeforeSuite")
	all, groups := slices.Concat([]path{nil}, leaves(path{&root}), []path{nil}), map[*node]*group{}
	for i := 1; i+1 < len(all); i++ {
		m.resetBudget()
		specRun{m, all[i], all[i-1], all[i+1], groups}.run()
	}
	m.phase++
	m.suiteHooks(&root, "AfterSuite", "SynchronizedAfterSuite")
	m.runBody(func() { m.unwind(m.scope.cleanups) })
	m.suiteHooks(&root, "ReportAfterSuite")
	m.finish()
}

func (m *interpreter) suiteHooks(root *node, names ...string) {
	for _, name := range names {
		for _, hook := range root.hooks[name] {
			m.resetBudget()
			m.node(hook)
		}
	}
}

// leaves returns the path to each spec below the last node of a path. The hooks of a container with
// no spec never run, but the specs of a suite may stand in a package that is not in view.
func leaves(to path) (paths []path) {
	last := to[len(to)-1]
	if len(last.members) == 0 && (last.effect != model.SpecContainer || !last.hasPending) {
		return []path{to}
	}
	for _, member := range last.members {
		paths = append(paths, leaves(append(slices.Clip(to), member))...)
	}
	return paths
}

// run runs the spec between its containers' hooks, in Ginkgo's order.
func (s specRun) run() {
	suite := s.scope
	s.enterGroups()
	s.open(true).Ordered = s.orderedBelow(0) != nil && slices.Contains(s.next, s.orderedBelow(0))
	s.phase++
	for depth := range s.path {
		s.hooks(depth, "BeforeAll", s.previous)
		s.hooks(depth, "BeforeEach", s.previous)
	}
	for depth := range s.path {
		s.hooks(depth, "JustBeforeEach", s.previous)
	}
	if leaf := s.path[len(s.path)-1]; leaf.effect == model.SpecLeaf {
		s.node(leaf)
	}
	s.phase++
	for depth := range slices.Backward(s.path) {
		s.hooks(depth, "JustAfterEach", s.next)
	}
	for depth := range slices.Backward(s.path) {
		s.hooks(depth, "AfterEach", s.next)
		s.hooks(depth, "AfterAll", s.next)
	}
	s.finish()
	for _, container := range slices.Backward(s.path) {
		if s.groups[container] != nil && !slices.Contains(s.next, container) {
			s.finish()
			s.finish()
		}
	}
	s.scope = suite
}

// enterGroups enters the scopes of the ordered containers, and opens those whose first spec this is.
func (s specRun) enterGroups() {
	for depth, container := range s.path {
		if depth == 0 || s.orderedBelow(depth-1) != container {
			continue
		}
		if s.groups[container] == nil {
			s.groups[container] = &group{s.open(true), s.open(true)}
		}
		s.scope = s.groups[container].once
	}
}

// orderedBelow returns the first container deeper than a depth that is ordered, or inside an ordered one, or nil.
func (s specRun) orderedBelow(depth int) *node {
	ordered := false
	for i, n := range s.path {
		ordered = ordered || n.isDecorated(model.Ordered) || len(n.hooks["BeforeAll"])+len(n.hooks["AfterAll"]) > 0
		if ordered && i > depth && n.effect == model.SpecContainer {
			return n
		}
	}
	return nil
}

// hooks runs a container's hooks of one name. One that runs once for a group is left to the
// neighbouring spec, if that is in the group too.
func (s specRun) hooks(depth int, name string, neighbour path) {
	own := s.scope
	for _, hook := range s.path[depth].hooks[name] {
		var shared *node
		switch {
		case (name == "BeforeAll" || name == "AfterAll") && depth > 0:
			shared = s.path[depth]
			s.scope = s.groups[shared].all
		case hook.isDecorated(model.OncePerOrdered) && s.orderedBelow(depth) != nil:
			shared = s.orderedBelow(depth)
			s.scope = s.groups[shared].once
		}
		if !slices.Contains(neighbour, shared) {
			s.node(hook)
		}
		s.scope = own
	}
}

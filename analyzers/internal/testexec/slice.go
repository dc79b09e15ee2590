package testexec

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

var (
	startEffects = []model.Effect{model.RunManager, model.RunInformer, model.StartInformers}
	derivers     = model.SetOf(model.CancelContext, model.ExpireContext, model.NotifyContext)
)

// A role says why a function is in the slice. The others are skipped.
type role uint8

const (
	outside role = iota
	// supplies: it makes or passes on a value that a start or a Stop uses. It matters only to a caller that wants that value.
	supplies
	// acts: it starts something, or stores such a value where others read it. Its callers act too.
	acts
	// ends: it may also cancel or stop something. Of code that only may run, nothing else matters.
	ends
)

// A slicer finds the functions that an execution needs.
type slicer struct {
	g       *callgraph.Graph
	roles   map[*mir.Func]role
	pending []*mir.Func // those that act, and whose callers are still to be added
	traced  map[*mir.Node]bool
	uses    map[*mir.Node][]valueflow.Use
	stored  map[model.Symbol]bool
}

func slice(g *callgraph.Graph) map[*mir.Func]role {
	s := &slicer{
		g: g, roles: map[*mir.Func]role{}, traced: map[*mir.Node]bool{}, uses: map[*mir.Node][]valueflow.Use{},
		stored: map[model.Symbol]bool{},
	}
	for _, call := range g.Calls(append(startEffects, model.StartEnvtest, model.StopEnvtest, model.StopServers)...) {
		if s.add(call.Call.Func(), acts); call.Does(model.StopEnvtest, model.StopServers) {
			s.add(call.Call.Func(), ends)
		}
		if call.Does(model.NewEnvtest) {
			s.forward(call.Call.Result(0))
		} else {
			s.backward(call.Args...)
		}
	}
	for _, field := range []model.Symbol{model.BaseContext, model.UseExistingCluster} {
		for _, store := range valueflow.Stores(g.Named(field)...) {
			s.add(store.Func(), acts)
			s.backward(store.Args...)
		}
	}
	for _, call := range g.Calls(model.Exit, model.RunTests, model.RunSpecs, model.RunTestifySuite) {
		if call.Call.Unit().IsTestCode() {
			s.add(call.Call.Func(), acts)
		}
	}
	for _, fn := range g.Unit.Funcs() {
		if fn.Init {
			s.add(fn, acts)
		}
	}
	for ; len(s.pending) > 0; s.pending = s.pending[1:] {
		s.addCallers(s.pending[0])
		s.addInputs(s.pending[0])
	}
	return s.roles
}

func (s *slicer) add(fn *mir.Func, r role) {
	if fn == nil || s.roles[fn] >= r {
		return
	}
	if s.roles[fn] = r; r >= acts {
		s.pending = append(s.pending, fn)
	}
}

// addCallers adds what may call a function: directly, through its value, or through an interface that holds its receiver.
func (s *slicer) addCallers(fn *mir.Func) {
	mentions := s.g.Named(fn.Name)
	if fn.Method {
		mentions = slices.Concat(mentions, s.g.Named(fn.Name.Owner()))
	}
	if name := fn.Name.Name(); fn.Method && (name == "SetupSubTest" || name == "TearDownSubTest") {
		mentions = slices.Concat(mentions, s.g.Named(model.TestifySubtest))
	}
	for _, n := range mentions {
		if n.IsCall() {
			s.add(n.Func(), s.roles[fn])
			continue
		}
		s.add(n.Func(), supplies)
		for _, use := range s.usesOf(n) {
			if isEmbedded(use) { // the struct may be in any interface, with the method as its own
				for _, call := range s.g.Virtual(fn.Name.Name()) {
					s.add(call.Func(), s.roles[fn])
					s.backward(call.Args...)
				}
			}
			if s.mayCall(use, fn) {
				s.add(use.Node.Func(), s.roles[fn])
				s.backward(use.Value)
			}
		}
	}
}

// usesOf returns where a function value or a box ends up, and where a box's methods are called.
func (s *slicer) usesOf(n *mir.Node) []valueflow.Use {
	if _, known := s.uses[n]; !known {
		s.uses[n] = s.g.Uses(n, func(use valueflow.Use) ([]*mir.Node, bool) {
			if use.Node.IsCall() && use.Node.Does(model.WrapFunc) {
				return []*mir.Node{use.Node.Result(0)}, true
			}
			return nil, use.Node.Virtual && use.Node.Args[0] == use.Value || isEmbedded(use)
		})
	}
	return s.uses[n]
}

func isEmbedded(use valueflow.Use) bool {
	return use.Node.Op == mir.Store && use.Node.Args[0].Embeds() && use.Node.Args[1] == use.Value
}

// mayCall reports whether a use of a function's value or receiver may run it to any effect.
func (s *slicer) mayCall(use valueflow.Use, fn *mir.Func) bool {
	switch n := use.Node; {
	case n.Virtual && n.Args[0] == use.Value:
		return n.Name.Name() == fn.Name.Name()
	case n.Op == mir.FieldAddr, n.Op == mir.Load:
		return false
	}
	return use.Calls() || s.g.Effects(use.Node).Meets(model.Lifecycle) || s.roles[fn] == ends
}

// addInputs adds what a test's own cancels and cleanups depend on.
func (s *slicer) addInputs(fn *mir.Func) {
	for n := range fn.Nodes() {
		switch {
		case !n.IsCall():
		case n.Effects.Meets(derivers) && fn.Unit.IsTestCode():
			s.forward(n.Result(1))
		case n.Does(model.AddCleanup, model.TestContext):
			s.backward(n.Args[0])
		}
	}
}

// forward adds all that a cancel, a channel or an environment passes through.
func (s *slicer) forward(n *mir.Node) {
	if n == nil || s.traced[n] {
		return
	}
	s.traced[n] = true
	s.g.Uses(n, func(use valueflow.Use) ([]*mir.Node, bool) {
		s.add(use.Node.Func(), ends)
		if use.Node.IsCall() && use.Node.Does(model.WrapFunc) {
			return []*mir.Node{use.Node.Result(0)}, true
		}
		return nil, use.Node.Op == mir.Narrow
	})
}

package testexec

import (
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// backward adds all that makes a value, down to the inputs of library calls.
func (s *slicer) backward(nodes ...*mir.Node) {
	for _, start := range nodes {
		if start != nil {
			s.g.Origins(start, s.stepBack)
		}
	}
}

func (s *slicer) stepBack(n *mir.Node) ([]*mir.Node, bool) {
	if s.traced[n] && n.Op == mir.Load {
		return nil, true
	}
	s.add(n.Func(), supplies)
	maker := ctxflow.Maker(s.g, n)
	switch {
	case n.Op == mir.Load:
		s.addStores(n.Args[0])
		if n.Args[0].Op == mir.FieldAddr {
			s.traced[n] = true
			s.backward(n.Args[0].Args[0])
		}
	case n.Op == mir.FieldAddr:
		return n.Args, true
	case n.Op == mir.MakeChan, model.IsEnvironment(n.Type) && (n.Op == mir.Alloc || n.Op == mir.Global):
		s.forward(n)
	case n.Op == mir.Closure && s.g.Func(n.Name) != nil:
		s.addReturnsOf(s.g.Func(n.Name))
	case maker.Effects.Meets(derivers):
		s.forward(maker.Call.Result(1))
	case n.Op == mir.Result:
		s.addCallee(n.Args[0])
	}
	if maker.Name != "" && maker.Func == nil {
		return maker.Args, true
	}
	return nil, false
}

// addStores adds the functions that set a variable or field. One that only fills what it has just made does not act.
func (s *slicer) addStores(address *mir.Node) {
	if address.Name != "" && (s.stored[address.Name] || !s.g.Owns(address.Name)) {
		return
	}
	s.stored[address.Name] = true
	slots, _ := s.g.Slots(address)
	for _, store := range valueflow.Stores(slots...) {
		base := store.Args[0]
		for base.Op == mir.FieldAddr {
			base = base.Args[0]
		}
		switch {
		case base.Op == mir.Alloc && base.Func() == store.Func():
			s.add(store.Func(), supplies)
		case isContext(store.Args[1]):
			s.add(store.Func(), ends) // it may put one that ends in the place of one that does not
		default:
			s.add(store.Func(), acts)
		}
	}
}

// addCallee adds what makes the function value or the receiver that a call dispatches on.
func (s *slicer) addCallee(call *mir.Node) {
	if (call.Name == "" || call.Virtual) && !s.traced[call] {
		s.traced[call] = true
		s.backward(call.Args[0])
	}
}

// addReturnsOf covers a function that a library calls for its context, as with BaseContext.
func (s *slicer) addReturnsOf(fn *mir.Func) {
	for n := range fn.Nodes() {
		if n.Op == mir.Return && len(n.Args) == 1 && isContext(n.Args[0]) && !s.traced[n] {
			s.traced[n] = true
			s.add(fn, supplies)
			s.backward(n.Args[0])
		}
	}
}

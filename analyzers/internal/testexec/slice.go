package testexec

import (
	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

var (
	startEffects = []model.Effect{model.RunManager, model.RunInformer, model.StartInformers}
	derivers     = model.SetOf(model.CancelContext, model.ExpireContext, model.NotifyContext)
)

// A slicer is the functions that an execution needs: those that start or stop something, handle a
// value that these use, or lead to such a function. The others are skipped.
type slicer struct {
	g       *callgraph.Graph
	members map[*mir.Func]bool
	pending []*mir.Func
	traced  map[*mir.Node]bool
}

func relevant(g *callgraph.Graph) map[*mir.Func]bool {
	c := &slicer{g: g, members: map[*mir.Func]bool{}, traced: map[*mir.Node]bool{}}
	for _, call := range g.Calls(append(startEffects, model.StartEnvtest, model.StopEnvtest, model.StopServers)...) {
		c.add(call.Call.Func())
		c.backward(call.Args...)
	}
	for _, store := range valueflow.Stores(g.Named(model.BaseContext)...) {
		c.backward(store.Args...)
	}
	for _, call := range g.Calls(model.Exit, model.RunTests, model.RunSpecs, model.RunTestifySuite) {
		if call.Call.Unit().IsTestCode() {
			c.add(call.Call.Func())
		}
	}
	for _, fn := range g.Unit.Funcs() {
		if fn.Init {
			c.add(fn)
		}
	}
	for ; len(c.pending) > 0; c.pending = c.pending[1:] {
		c.addWaysTo(c.pending[0])
		c.addNeedsOf(c.pending[0])
	}
	return c.members
}

func (c *slicer) add(fn *mir.Func) {
	if fn != nil && !c.members[fn] {
		c.members[fn] = true
		c.pending = append(c.pending, fn)
	}
}

func (c *slicer) addWaysTo(fn *mir.Func) {
	mentions := [][]*mir.Node{c.g.Named(fn.Name)}
	if boxes := c.g.Named(fn.Name.Owner()); fn.Method && len(boxes) > 0 {
		mentions = append(mentions, boxes, c.g.Virtual(fn.Name.Name()))
	}
	for _, nodes := range mentions {
		for _, n := range nodes {
			if c.add(n.Func()); !n.IsCall() {
				c.forward(n)
			}
		}
	}
}

func (c *slicer) addNeedsOf(fn *mir.Func) {
	for n := range fn.Nodes() {
		switch {
		case !n.IsCall():
		case n.Effects.Meets(derivers):
			c.forward(n.Result(1))
		case n.Does(model.AddCleanup), n.Does(model.TestContext):
			c.backward(n.Args[0])
		}
	}
}

// backward adds all that makes a value, down to the inputs of library calls.
func (c *slicer) backward(nodes ...*mir.Node) {
	for _, start := range nodes {
		if start != nil {
			c.g.Origins(start, c.stepBack)
		}
	}
}

func (c *slicer) stepBack(n *mir.Node) ([]*mir.Node, bool) {
	if c.traced[n] && n.Op == mir.Load {
		return nil, true
	}
	c.add(n.Func())
	switch {
	case n.Op == mir.Load && n.Args[0].Op == mir.FieldAddr:
		c.traced[n] = true
		c.backward(n.Args[0].Args[0])
	case n.Op == mir.FieldAddr:
		return n.Args, true
	case n.Op == mir.MakeChan, n.Type == model.Environment && (n.Op == mir.Alloc || n.Op == mir.Global):
		c.forward(n)
	case n.Op == mir.Closure && c.g.Func(n.Name) != nil:
		c.addReturnsOf(c.g.Func(n.Name))
	}
	if maker := ctxflow.Maker(c.g, n); maker.Name != "" && maker.Func == nil {
		return maker.Args, true
	}
	return nil, false
}

// addReturnsOf covers a function that a library calls for its context, as with BaseContext.
func (c *slicer) addReturnsOf(fn *mir.Func) {
	for n := range fn.Nodes() {
		if n.Op == mir.Return && len(n.Args) == 1 && n.Args[0] != nil && n.Args[0].Kind == mir.Context && !c.traced[n] {
			c.traced[n] = true
			c.add(fn)
			c.backward(n.Args[0])
		}
	}
}

// forward adds all that a value passes through.
func (c *slicer) forward(n *mir.Node) {
	if n == nil || c.traced[n] {
		return
	}
	c.traced[n] = true
	c.g.Uses(n, func(use valueflow.Use) ([]*mir.Node, bool) {
		c.add(use.Node.Func())
		if use.Node.IsCall() && use.Node.Does(model.WrapFunc) {
			return []*mir.Node{use.Node.Result(0)}, true
		}
		return nil, use.Node.Op == mir.Narrow
	})
}

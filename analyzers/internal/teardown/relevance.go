package teardown

import (
	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/lifetime"
)

var (
	startRoles = []kube.Role{kube.RunManager, kube.RunInformer, kube.StartInformers}
	derivers   = kube.RolesOf(kube.CancelContext, kube.ExpireContext, kube.NotifyContext)
)

// A cast is the functions that a rehearsal needs: those that start or stop something, handle a
// value that these use, or lead to such a function. The others are skipped.
type cast struct {
	g       *flow.Graph
	members map[*flow.Func]bool
	pending []*flow.Func
	traced  map[*flow.Node]bool
}

func relevant(g *flow.Graph) map[*flow.Func]bool {
	c := &cast{g: g, members: map[*flow.Func]bool{}, traced: map[*flow.Node]bool{}}
	for _, call := range g.Calls(append(startRoles, kube.StartEnvtest, kube.StopEnvtest, kube.StopServers)...) {
		c.add(call.Call.Func())
		c.backward(call.Args...)
	}
	for _, store := range flow.Stores(g.Named(kube.BaseContext)...) {
		c.backward(store.Args...)
	}
	for _, call := range g.Calls(kube.Exit, kube.RunTests, kube.RunSpecs, kube.RunTestifySuite) {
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

func (c *cast) add(fn *flow.Func) {
	if fn != nil && !c.members[fn] {
		c.members[fn] = true
		c.pending = append(c.pending, fn)
	}
}

func (c *cast) addWaysTo(fn *flow.Func) {
	mentions := [][]*flow.Node{c.g.Named(fn.Name)}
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

func (c *cast) addNeedsOf(fn *flow.Func) {
	for n := range fn.Nodes() {
		switch {
		case !n.IsCall():
		case derivers.Has(n.Role):
			c.forward(n.Result(1))
		case n.Role == kube.AddCleanup, n.Role == kube.TestContext:
			c.backward(n.Args[0])
		}
	}
}

// backward adds all that makes a value, down to the inputs of library calls.
func (c *cast) backward(nodes ...*flow.Node) {
	for _, start := range nodes {
		if start != nil {
			c.g.Origins(start, c.stepBack)
		}
	}
}

func (c *cast) stepBack(n *flow.Node) ([]*flow.Node, bool) {
	if c.traced[n] && n.Op == flow.Load {
		return nil, true
	}
	c.add(n.Func())
	switch {
	case n.Op == flow.Load && n.Args[0].Op == flow.FieldAddr:
		c.traced[n] = true
		c.backward(n.Args[0].Args[0])
	case n.Op == flow.FieldAddr:
		return n.Args, true
	case n.Op == flow.MakeChan, n.Type == kube.Environment && (n.Op == flow.Alloc || n.Op == flow.Global):
		c.forward(n)
	case n.Op == flow.Closure && c.g.Func(n.Name) != nil:
		c.addReturnsOf(c.g.Func(n.Name))
	}
	if maker := lifetime.Maker(c.g, n); maker.Name != "" && maker.Func == nil {
		return maker.Args, true
	}
	return nil, false
}

// addReturnsOf covers a function that a library calls for its context, as with BaseContext.
func (c *cast) addReturnsOf(fn *flow.Func) {
	for n := range fn.Nodes() {
		if n.Op == flow.Return && len(n.Args) == 1 && n.Args[0] != nil && n.Args[0].Kind == flow.Context && !c.traced[n] {
			c.traced[n] = true
			c.add(fn)
			c.backward(n.Args[0])
		}
	}
}

// forward adds all that a value passes through.
func (c *cast) forward(n *flow.Node) {
	if n == nil || c.traced[n] {
		return
	}
	c.traced[n] = true
	c.g.Uses(n, func(use flow.Use) ([]*flow.Node, bool) {
		c.add(use.Node.Func())
		if use.Node.IsCall() && use.Node.Role == kube.WrapFunc {
			return []*flow.Node{use.Node.Result(0)}, true
		}
		return nil, use.Node.Op == flow.Narrow
	})
}

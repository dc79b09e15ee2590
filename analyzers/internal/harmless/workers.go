package harmless

import (
	"cmp"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// The checks of this file hold an inserted ShutDown to running once, after the last worker.

// RunsOnce objects where a function may run again for a value that another function made, since
// what it shuts down cannot be reopened:
//
//	for { c.Run(nextTerm()) }
//	wait.Until(func() { c.Run(ctx) }, …)
//	c.Run(first); c.Run(second)
//
// leads gives what makes a function run for this value.
func RunsOnce(g *callgraph.Graph, fn *mir.Func, made *mir.Node, leads func(*mir.Func) []*mir.Node) edit.Reason {
	const again = "the function that runs the workers may run again, and a queue cannot be reopened"
	makers := map[*mir.Func]*mir.Node{}
	for n := range g.Outward(made) {
		makers[n.Func()] = cmp.Or(makers[n.Func()], n)
	}
	seen := map[*mir.Func]bool{}
	for pending := []*mir.Func{fn}; len(pending) > 0; pending = pending[1:] {
		callee := pending[0]
		if seen[callee] || makers[callee] != nil {
			continue
		}
		seen[callee] = true
		calls := slices.DeleteFunc(slices.Clone(leads(callee)), func(n *mir.Node) bool { return n.Unit().Test && !fn.Unit.Test })
		if callee.Method && callee.Name.Name() == "Reconcile" && len(calls) == 0 {
			return again
		}
		for _, call := range calls {
			follows := func(other *mir.Node) bool {
				return other.ID != call.ID && other.Func() == call.Func() && mir.Reaches(other, call) && sameReceiver(g, other, call)
			}
			maker := makers[call.Func()]
			if repeats(g, call) && (maker == nil || !maker.Block.InLoop) || slices.ContainsFunc(calls, follows) {
				return again
			}
			pending = append(pending, call.Func())
		}
	}
	return ""
}

// repeats reports whether a node runs its function one time after another. Goroutines that a loop
// starts on one context run side by side.
func repeats(g *callgraph.Graph, n *mir.Node) bool {
	if g.Effects(n).Has(model.RunLoop, model.RunForever, model.CallAgain, model.Reconciles) {
		return true
	}
	if n.Op != mir.Go {
		return n.Block.InLoop
	}
	for other := range n.Func().Nodes() {
		waitsOrRenews := other.Op == mir.Receive || other.Op == mir.MakeChan || other.Does(model.CancelContext, model.ExpireContext)
		if n.Block.InLoop && waitsOrRenews && mir.Reaches(n, other) && mir.Reaches(other, n) {
			return true
		}
	}
	return false
}

// sameReceiver reports whether two calls of one function may be on the same value.
func sameReceiver(g *callgraph.Graph, a, b *mir.Node) bool {
	first, second := g.Target(a), g.Target(b)
	if first.Func == nil || second.Func == nil || !first.Func.Method || first.Args[0] == nil || second.Args[0] == nil {
		return true
	}
	origins := g.LocalOrigins(first.Args[0], nil)
	return slices.ContainsFunc(g.LocalOrigins(second.Args[0], nil), func(o valueflow.Origin) bool {
		return slices.ContainsFunc(origins, func(other valueflow.Origin) bool { return other.Node == o.Node })
	})
}

// RunsAllWorkers objects where a worker is also started by a way that does not pass through a function:
//
//	func (c *Controller) Run(ctx context.Context)   { go c.work(); <-ctx.Done() }
//	func (c *Controller) Boost(ctx context.Context) { go c.work(); <-ctx.Done() }
func RunsAllWorkers(fn *mir.Func, takes []*mir.Node, leads func(*mir.Func) []*mir.Node) edit.Reason {
	seen := map[*mir.Func]bool{fn: true}
	for pending := slices.Clone(takes); len(pending) > 0; pending = pending[1:] {
		at := pending[0]
		if seen[at.Func()] || at.Unit().Test && !fn.Unit.Test {
			continue
		}
		seen[at.Func()] = true
		if len(leads(at.Func())) == 0 {
			return "the queue has other workers, which may outlive this function"
		}
		pending = append(pending, leads(at.Func())...)
	}
	return ""
}

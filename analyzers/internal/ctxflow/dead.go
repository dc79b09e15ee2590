package ctxflow

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
)

// A DeadUse is cleanup on a context that has surely ended.
type DeadUse struct {
	// Calls are given the context, in their order. Each is the cleanup, a helper that leads to it, or
	// the call that derives its context.
	Calls   []*mir.Node
	Cleanup *mir.Node // the first one's
	Context *mir.Node // the parameter or result that has ended
}

// DeadUses returns those of the graph's own unit, one for each function and context.
func DeadUses(g *callgraph.Graph) (found []DeadUse) {
	for _, fn := range g.Unit.Funcs() {
		for _, ctx := range endingIn(g, fn) {
			late := lateNodes(g, fn, ctx)
			if use := deadUse(g, ctx, late); len(use.Calls) > 0 {
				found = append(found, use)
			}
		}
	}
	return found
}

// endingIn returns the contexts that a function may end, or see end.
func endingIn(g *callgraph.Graph, fn *mir.Func) (contexts []*mir.Node) {
	deferred, hasGroup := false, g.Unit.Effects.Has(model.AddsActor)
	for n := range fn.Nodes() {
		var ctx *mir.Node
		switch {
		case hasGroup && comesFromOutside(g, n):
			ctx = n
		case !n.IsCall():
			continue
		case n.Name == "" && (n.Op == mir.Call || deferred):
			ctx = cancels(g, n.Args[0])
		case n.Does(model.TestContext):
			ctx = n.Result(0)
		case n.Does(model.DoneChannel, model.AskContext, model.RunManager, model.RunLoop), n.Name == afterFunc,
			n.Op == mir.Call && !n.Virtual && Of(mir.Target{Args: n.Args}) != nil && mayAwaitEnd(g.Func(n.Name)):
			ctx = Of(mir.Target{Args: n.Args})
		}
		deferred = deferred || n.Op == mir.Defer
		if ctx = identity(g, ctx); ctx != nil && ctx.Kind == mir.Context && !slices.Contains(contexts, ctx) {
			contexts = append(contexts, ctx)
		}
	}
	return contexts
}

const afterFunc model.Symbol = "context.AfterFunc"

// lateNodes returns those of a function, and of the literals in it, that run only when a context has ended.
func lateNodes(g *callgraph.Graph, fn *mir.Func, ctx *mir.Node) []*mir.Node {
	end := Same(g, ctx)
	late := After(g, fn, end)
	if i := slices.IndexFunc(late, func(n *mir.Node) bool { return restarts(g, n, ctx) }); i >= 0 {
		late = late[:i]
	}
	for n := range fn.Nodes() {
		if n.Op == mir.Defer && !slices.Contains(late, n) && endsBeforeDefer(g, n, end) || n.Name == afterFunc && end(n.Args[0]) {
			late = append(late, n)
		}
	}
	if maker := Maker(g, ctx); maker.Does(model.TestContext) && maker.Name.Under("testing") {
		late = append(late, cleanupsOfTest(g, fn, maker.Args[0])...)
	}
	for _, interrupt := range interruptsAfter(g, fn, ctx) {
		late = slices.AppendSeq(late, interrupt.Nodes())
	}
	for i := 0; i < len(late); i++ {
		for _, literal := range literalsRunBy(g, late[i]) {
			if !slices.ContainsFunc(late, func(n *mir.Node) bool { return n.Func() == literal }) {
				late = slices.AppendSeq(late, literal.Nodes())
			}
		}
	}
	return late
}

// restarts reports whether a node may make a context anew that is kept in a field or variable.
func restarts(g *callgraph.Graph, n, ctx *mir.Node) bool {
	return n.IsCall() && !ctx.Func().Encloses(n.Func()) && slices.Contains(slices.Collect(g.Outward(ctx)), n)
}

// endsBeforeDefer reports whether a deferred call runs after the end whenever its function succeeds:
//
//	defer here
//	defer cancel()            // or
//	return mgr.Start(ctx)
func endsBeforeDefer(g *callgraph.Graph, deferred *mir.Node, end End) bool {
	early := false
	Until(g, mir.Behind(deferred), mir.WithoutErrors, end, func(n *mir.Node) bool {
		early = early || n.Op == mir.Return
		if n.Op == mir.Defer && n.Name == "" {
			ctx := cancels(g, n.Args[0])
			return early || ctx != nil && end(ctx)
		}
		return early || n.Op == mir.Call && g.Effects(n).Has(model.RunManager) && end(Of(g.Target(n)))
	})
	return !early && mir.Behind(deferred).Ends()
}

// cleanupsOfTest returns the calls of Cleanup, in or below a function, on the test whose Context was asked for.
func cleanupsOfTest(g *callgraph.Graph, fn *mir.Func, test *mir.Node) (calls []*mir.Node) {
	whole := func(t *mir.Node) *mir.Node {
		for t != nil && t.Op == mir.FieldAddr { // testing.T embeds what has these methods
			t = t.Args[0]
		}
		return identity(g, t)
	}
	for _, cleanup := range g.Calls(model.AddCleanup) {
		if one := whole(test); one != nil && one.Func().Encloses(fn) && one.Func().Encloses(cleanup.Call.Func()) && whole(cleanup.Args[0]) == one {
			calls = append(calls, cleanup.Call)
		}
	}
	return calls
}

// literalsRunBy returns the literals that only a node runs, or hands on.
func literalsRunBy(g *callgraph.Graph, n *mir.Node) (literals []*mir.Func) {
	if !n.IsCall() {
		return nil
	}
	for _, named := range append([]*mir.Node{n}, n.Args...) {
		if named == nil || named != n && named.Op != mir.Closure {
			continue
		}
		if fn := g.Func(named.Name); fn != nil && fn.Parent != nil && (named == n || len(named.Users) == 1) {
			literals = append(literals, fn)
		}
	}
	return literals
}

func deadUse(g *callgraph.Graph, ctx *mir.Node, late []*mir.Node) DeadUse {
	use := DeadUse{Context: ctx}
	isLate := map[*mir.Node]bool{}
	for _, n := range late {
		isLate[n] = true
	}
	// A child that is made afterwards is one of the calls itself.
	earlierChild := func(maker mir.Target) bool {
		return maker.Does(model.CancelContext, model.ExpireContext, model.GroupContext, model.NotifyContext) && !isLate[maker.Call]
	}
	for _, n := range late {
		if !n.IsCall() || n.Unit().IsTestCode() && !isTeardown(g, n) {
			continue
		}
		call := g.Target(n)
		if !descendsFrom(g, call.Arg(mir.Context), ctx, earlierChild) {
			continue
		}
		if cleanup := cleanupThrough(g, call); cleanup != nil {
			use.Calls, use.Cleanup = append(use.Calls, n), cmp.Or(use.Cleanup, cleanup)
		}
	}
	return use
}

func descendsFrom(g *callgraph.Graph, ctx, ancestor *mir.Node, passes through) bool {
	seen := map[*mir.Node]bool{nil: true}
	for ctx = identity(g, ctx); !seen[ctx] && ctx != ancestor; {
		seen[ctx] = true
		if maker := Maker(g, ctx); passes(maker) {
			ctx = identity(g, Of(maker))
		}
	}
	return ctx == ancestor
}

// isTeardown reports whether a node of test code is deferred, or stands in a cleanup or in a hook that runs afterwards.
func isTeardown(g *callgraph.Graph, n *mir.Node) bool {
	for lead := range g.Outward(n) {
		if lead.Op == mir.Defer || lead.Does(model.AddCleanup, model.DeferCleanup) || lead.Does(model.SpecHook) && strings.Contains(lead.Name.Name(), "After") {
			return true
		}
	}
	return false
}

package harmless

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/testexec"
)

// The checks of this file hold an inserted Stop, cancel or close to running once, after the last user.

// NotInSharedSetUp objects where what a trace starts is meant to outlive the test that happens to
// start it, so that a cleanup registered there would take it away from the others:
//
//	func init() { start() }
//	once.Do(start)
//	if cfg == nil { start() }
//	It("starts", start) // in an Ordered container, ahead of other specs
func NotInSharedSetUp(pass *analysis.Pass, g *callgraph.Graph, start *testexec.Trace, scope *testexec.Scope) edit.Reason {
	for step := range start.Steps() {
		switch n := step.Node; {
		case n.Does(model.SpecLeaf) && scope.Ordered:
			return "the later specs of the ordered container may use it"
		case n.Does(model.SpecLeaf, model.SpecHook, model.RunSubtest):
			return ""
		case n.Func().Init:
			return "it is started as the package is initialized, where no teardown can be registered"
		case scope.Suite:
		case n.Does(model.CallOnce), isWrapped(g, n.Func()), isLazy(pass, g.Syntax(n)):
			return "it is set up on first use, and later tests may count on it"
		}
	}
	return ""
}

// isWrapped reports whether a function is given to sync.OnceFunc or its kin.
func isWrapped(g *callgraph.Graph, fn *mir.Func) bool {
	return slices.ContainsFunc(g.Named(fn.Name), func(n *mir.Node) bool {
		return n.Op == mir.Closure && slices.ContainsFunc(n.Users, func(user *mir.Node) bool { return user.Does(model.WrapFunc) })
	})
}

// NotKeptForLaterTests objects where a test leaves an environment, or a config or client of it, to those after it:
//
//	func TestFirst(t *testing.T) { sharedConfig, _ = env.Start() }
func NotKeptForLaterTests(env *testexec.Env) edit.Reason {
	eachTime := env.Start.CallWith(model.SpecHook) != nil || env.Start.CallWith(model.RunTestifySuite) != nil
	if env.Kept && !env.Scope.Suite && !eachTime {
		return "it is kept in a variable that outlives the test, and later tests may count on it"
	}
	return ""
}

// NotSharedByRows objects where one context, made at a position of a step's function, serves each
// turn of a loop that starts and stops:
//
//	ctx, cancel := context.WithCancel(…)
//	for range rows {
//		go mgr.Start(ctx)
//		env.Stop()
//	}
func NotSharedByRows(pass *analysis.Pass, g *callgraph.Graph, made *testexec.Trace, at ast.Node, start, stop *testexec.Trace) edit.Reason {
	for step := range start.Steps() {
		if !step.Node.Block.InLoop || !step.Shares(stop) {
			continue
		}
		loop := loopAround(pass, g.Syntax(step.Node), g.Syntax(stop.Beside(step).Node))
		maker := made.Beside(step)
		if maker != made && maker != nil {
			at = g.Syntax(maker.Node)
		}
		if loop != nil && (maker == nil || at == nil || at == loop || !source.Contains(loop, at)) {
			return "the rows of a loop share the context, and the first cancel would end it for all"
		}
	}
	return ""
}

// StoppedEachTurn objects where a loop starts several runs ahead of one Stop, as one variable keeps only the last cancel.
func StoppedEachTurn(pass *analysis.Pass, g *callgraph.Graph, start, stop *testexec.Trace) edit.Reason {
	for step := range start.Steps() {
		if !step.Node.Block.InLoop {
			continue
		}
		own := g.Syntax(step.Node)
		if !step.Shares(stop) || own == nil || loopAround(pass, own, g.Syntax(stop.Beside(step).Node)) != loopAround(pass, own, own) {
			return "a loop starts several ahead of one Stop"
		}
	}
	return ""
}

// loopAround returns the innermost loop of their function that holds two nodes, or nil.
func loopAround(pass *analysis.Pass, a, b ast.Node) ast.Node {
	if a == nil || b == nil {
		return nil
	}
	for _, n := range source.Path(pass, a) {
		switch n.(type) {
		case *ast.FuncLit:
			return nil
		case *ast.ForStmt, *ast.RangeStmt:
			if source.Contains(n, b) {
				return n
			}
		}
	}
	return nil
}

// AfterLastUse objects where a cancel ahead of a step of a Stop would end a context that is still used.
func AfterLastUse(g *callgraph.Graph, timeline *testexec.Timeline, l *testexec.Lifetime, stop *testexec.Stop, at *testexec.Trace) edit.Reason {
	if timeline.IsUsedFrom(g, l, stop, at) {
		return "the context is still used after the place where it would be cancelled"
	}
	return ""
}

// AfterLastRequest objects where the manager is still needed once a step of a Stop has begun: a
// wrapper reads or waits before it stops, or the test goes on to start the API server again.
//
//	func tearDown() {
//		Eventually(isGone).Should(BeTrue()) // the manager removes the finalizer
//		env.Stop()
//	}
func AfterLastRequest(g *callgraph.Graph, timeline *testexec.Timeline, stop *testexec.Stop, at *testexec.Trace) edit.Reason {
	if timeline.IsRestart(stop) {
		return "the test starts the API server again, and may need the manager then"
	}
	seen := map[*mir.Func]bool{}
	for step := stop.At; step != nil && step != at; step = step.Up {
		for n := range step.Node.Func().Nodes() {
			if n.Op == mir.Call && (n.ID < step.Node.ID || step.Node.Op == mir.Defer) && readsOrWaits(g, n, seen) {
				return "the teardown waits for the cluster before it stops, and may need the manager for that"
			}
		}
	}
	return ""
}

func readsOrWaits(g *callgraph.Graph, call *mir.Node, seen map[*mir.Func]bool) bool {
	return slices.ContainsFunc(g.Targets(call), func(target mir.Target) bool {
		if target.Func == nil || seen[target.Func] {
			return target.Does(model.CallAgain, model.Get, model.List)
		}
		seen[target.Func] = true
		return slices.ContainsFunc(slices.Collect(target.Func.Nodes()), func(n *mir.Node) bool { return n.IsCall() && readsOrWaits(g, n, seen) })
	})
}

// NoEarlierTeardown objects where a statement ahead of a step would also run for an earlier Stop:
//
//	stop := func(env *envtest.Environment) { env.Stop() }
//	stop(spoke)
//	stop(hub) // only this one meets the manager
func NoEarlierTeardown(timeline *testexec.Timeline, stop *testexec.Stop, at *testexec.Trace, isEarlier func(*testexec.Stop) bool) edit.Reason {
	for _, other := range timeline.Stops {
		if other.Env != stop.Env && other.At.At(at.Node) != nil && isEarlier(other) {
			return "the same teardown stops another environment first"
		}
	}
	return ""
}

// ClosesOnce objects where a close ahead of a step could run twice for one channel, which panics:
//
//	defer tearDown()
//	if failed { tearDown() }
func ClosesOnce(g *callgraph.Graph, timeline *testexec.Timeline, channel *testexec.Lifetime, at *testexec.Trace) edit.Reason {
	const twice = "the teardown may run twice, and a second close panics"
	for step := range at.Steps() {
		if step.Node.Block.InLoop && (!step.Shares(channel.Made) || !channel.Made.Beside(step).Node.Block.InLoop) {
			return twice
		}
		if step.Shares(channel.Made) {
			break
		}
		if len(g.Leads(step.Node.Func())) > max(1, len(g.Leads(channel.Made.Node.Func()))) {
			return twice
		}
	}
	visits := map[*testexec.Trace]bool{}
	for _, stop := range timeline.Stops {
		if visit := stop.At.At(at.Node); visit != nil && len(stop.Holders(channel, visit)) > 0 {
			visits[visit] = true
		}
	}
	if len(visits) > 1 {
		return twice
	}
	return ""
}

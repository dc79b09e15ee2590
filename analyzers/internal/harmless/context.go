package harmless

import (
	"go/ast"
	"go/types"
	"math"
	"slices"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/process"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// Unbounded is the length of work that has no known end.
const Unbounded = time.Duration(math.MaxInt64)

// The objections to a context that a message's advice depends on.
const (
	ContextHasEnded  edit.Reason = "the context at hand may have ended by then"
	ContextIsShorter edit.Reason = "the context at hand may end before the work should"
)

// ContextIsLive checks a context or stop channel that a fix gives to a call which takes some time
// and then returns: the variable is assigned, its context has not ended, and it lasts as long.
func ContextIsLive(pass *analysis.Pass, g *callgraph.Graph, ctx *types.Var, call *mir.Node, takes time.Duration) edit.Reason {
	ancestry, why := heldBy(pass, g, ctx, call)
	switch {
	case why != "":
		return why
	case slices.ContainsFunc(ancestry.Roots, func(root *mir.Node) bool {
		return root.Op == mir.Nil && root.Kind == mir.Context && !isOverwritten(root)
	}):
		return "the context at hand may be nil"
	case ancestry.EndAhead(call) != nil, followsMainWork(g, call):
		return ContextHasEnded
	case ancestry.MayExpireWithin(takes):
		return ContextIsShorter
	case process.EndsOnOtherSignal(g, ancestry):
		return "the context at hand ends on a signal that is no order to stop"
	}
	return ""
}

// followsMainWork reports whether a Runnable comes to a call once it has served or joined its
// workers, which it is likely to do until its context ends.
//
//	workers.Wait(); call
func followsMainWork(g *callgraph.Graph, call *mir.Node) bool {
	for lead := range g.Outward(call) {
		if g.EntryRole(lead.Func())&callgraph.Runs == 0 || lead.Block.InLoop {
			continue
		}
		for n := range lead.Func().Nodes() {
			if n.Op != mir.Call || n == lead || !mir.Reaches(n, lead) {
				continue
			}
			if t := g.Target(n); t.Does(model.AwaitGroup) || model.Of(t.Name).Has(model.Serves) || t.Func == nil && t.Arg(mir.Context) != nil && model.RunsUntilDone(t.Name) {
				return true
			}
		}
	}
	return false
}

// isOverwritten reports whether a nil is only the first value of a declared variable, which
// heldBy judges, and not an argument.
func isOverwritten(zero *mir.Node) bool { return !slices.ContainsFunc(zero.Users, (*mir.Node).IsCall) }

// ContextLasts is ContextIsLive for a manager, informer or loop, which should run for as long as
// its owner does. A context that belongs to one request or one step will not do.
func ContextLasts(pass *analysis.Pass, g *callgraph.Graph, ctx *types.Var, start *mir.Node) edit.Reason {
	ancestry, _ := heldBy(pass, g, ctx, start)
	if ancestry.IsPerRequest() || ancestry.EndsAmid(start) || mayBeOneCallers(pass, g, ancestry, start) {
		return ContextIsShorter
	}
	return ContextIsLive(pass, g, ctx, start, Unbounded)
}

// KeepsValues checks that a call's context carries nothing that another in its place would lack.
func KeepsValues(g *callgraph.Graph, replaced *mir.Node) edit.Reason {
	if slices.ContainsFunc(ctxflow.AncestryOf(g, replaced).Makers(model.WrapContext), func(maker mir.Target) bool { return maker.Arg(mir.Context) != nil }) {
		return "the present context carries values that the other lacks"
	}
	return ""
}

// heldBy traces what a variable may hold at a call. It objects unless one assignment is sure to have run.
func heldBy(pass *analysis.Pass, g *callgraph.Graph, v *types.Var, call *mir.Node) (ctxflow.Ancestry, edit.Reason) {
	var values []*mir.Node
	assigned, assignments := false, 0
	for _, fn := range g.Unit.Funcs() {
		if v.Kind() != types.PackageVar && fn.Title() != call.Func().Title() {
			continue
		}
		for n := range fn.Nodes() {
			if variableOf(pass, g, n) != v {
				continue
			}
			assigned = assigned || n.Op == mir.Param || hasRun(g, n, call)
			if n.Op != mir.Param {
				assignments++
			}
			if fn != call.Func() || mir.Reaches(n, call) {
				values = append(values, n)
			}
		}
	}
	ancestry := ctxflow.AncestryOf(g, values...)
	switch {
	case assignments < source.Assignments(pass, v):
		return ancestry, "the context at hand is assigned from a value that cannot be traced"
	case !assigned:
		return ancestry, "the context at hand may not be assigned yet"
	}
	return ancestry, ""
}

// variableOf returns the variable that a parameter is, or that a result or new channel is assigned to.
func variableOf(pass *analysis.Pass, g *callgraph.Graph, n *mir.Node) *types.Var {
	syntax := g.Syntax(n)
	if syntax == nil || n.Kind != mir.Context && n.Kind != mir.Done && n.Kind != mir.Chan {
		return nil
	}
	var name ast.Node
	switch n.Op {
	case mir.Param:
		name = source.Path(pass, syntax)[0]
	case mir.Result, mir.MakeChan:
		name = source.AssignedTo(pass, syntax, int(n.Int))
	}
	if id, ok := name.(*ast.Ident); ok {
		return source.Denotes(pass, id)
	}
	return nil
}

// hasRun reports whether a node is sure to have run when a call in its function, or in one that it leads to, does.
func hasRun(g *callgraph.Graph, n, call *mir.Node) bool {
	seen := map[*mir.Node]bool{}
	for at := call; !seen[at]; {
		seen[at] = true
		if at.Func() == n.Func() {
			return mir.Precedes(n, at)
		}
		leads := g.Leads(at.Func())
		if at.Func().Parent != nil {
			leads = g.Named(at.Func().Name)
		}
		if len(leads) != 1 {
			break
		}
		at = leads[0]
	}
	return n.Func().Init && (len(n.Func().Blocks) == 1 || n.Func() == g.Unit.Funcs()[0])
}

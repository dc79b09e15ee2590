package ctxwait

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/harmless"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/report"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

const (
	noContext     edit.Reason = "no context is at hand in this function"
	noErrorResult edit.Reason = "the function returns no error, so it cannot tell its caller of a shutdown"
)

type fixer struct {
	*edit.Fix
	pass *analysis.Pass
	g    *callgraph.Graph
	wait ctxflow.Wait
	call *ast.CallExpr // nil for a receive
	node *mir.Node
	path []ast.Node
}

// newFixer fails where the site is in no call, as for a Runnable that is only declared to be one.
func newFixer(pass *analysis.Pass, g *callgraph.Graph, wait ctxflow.Wait, site *mir.Node) (fixer, bool) {
	if site.Op == mir.Receive {
		return fixer{Fix: edit.New(pass, g.Syntax(site)), pass: pass, g: g, wait: wait, node: site, path: source.Path(pass, g.Syntax(site))}, true
	}
	if g.Syntax(site) != nil {
		for path := source.Path(pass, g.Syntax(site)); len(path) > 0; path = path[1:] {
			if call, ok := path[0].(*ast.CallExpr); ok && (site.IsCall() || call != g.Syntax(site)) {
				return fixer{edit.New(pass, call), pass, g, wait, call, site, path}, true
			}
		}
	}
	return fixer{}, false
}

func (f fixer) place() analysis.Range {
	if f.call == nil {
		return report.Line(f.pass, f.g, f.node)
	}
	return f.call
}

// isImported reports whether the wait is in another package than the finding.
func (f fixer) isImported() bool { return !f.g.Here(f.wait.Call) }

func (f fixer) fix() edit.Result {
	switch {
	case f.isImported():
		return edit.Withhold("the wait is in another package")
	case f.isDeferred():
		return edit.Withhold("the wait is deferred, and may be meant to outlast the context")
	}
	switch f.wait.Waiting {
	case model.Sleeps:
		return f.selectOnTimer()
	case model.Times:
		return f.selectOnContext()
	case model.BacksOffBy:
		return f.bindRetry()
	case model.Polls, model.BacksOff:
		return f.takeContext()
	case model.PollsUntilDone, model.PollsUntilTimeout:
		return f.replaceRoot()
	}
	return edit.Withhold("a retry on the context would treat the last error differently")
}

func (f fixer) isDeferred() bool {
	upToEntry := func(lead *mir.Node) []*mir.Node {
		if f.g.EntryRole(lead.Func()) != 0 {
			return nil
		}
		return []*mir.Node{lead}
	}
	for lead := range f.g.Ascend(f.node, upToEntry) {
		if lead.Op == mir.Defer || lead.Name == "context.AfterFunc" {
			return true
		}
	}
	return false
}

// liveContext returns the nearest context parameter that can be named at a node, or its child that
// hides it, if that lasts for the wait. It gives a name to a blank one.
func (f fixer) liveContext(at ast.Node, takes time.Duration) (string, edit.Reason) {
	id := f.contextParameter(at)
	if id == nil {
		return "", noContext
	}
	name, ctx := id.Name, source.Denotes(f.pass, id)
	if name == "_" {
		name = f.FreshName(id.End(), "ctx", "parentCtx")
		f.Replace(id, name)
	} else if meant, _ := edit.Lookup(f.pass, at.Pos(), name).(*types.Var); meant != ctx {
		if meant == nil || mir.KindOf(meant.Type()) != mir.Context || !f.derives(meant, ctx) {
			return "", "the context parameter is hidden here"
		}
		ctx = meant
	}
	return name, harmless.ContextIsLive(f.pass, f.g, ctx, f.node, takes)
}

// contextParameter returns one of the functions around a node, or nil. It prefers a name to a blank.
func (f fixer) contextParameter(at ast.Node) (found *ast.Ident) {
	for path := source.Path(f.pass, at); len(path) > 0; path = path[1:] {
		signature, _ := source.Func(path[:1])
		if signature == nil {
			continue
		}
		for _, field := range signature.Params.List {
			if model.TypeSymbol(f.pass.TypesInfo.TypeOf(field.Type)) == model.Context && len(field.Names) > 0 {
				if found = field.Names[0]; found.Name != "_" {
					return found
				}
			}
		}
	}
	return found
}

// derives reports whether a variable that hides the parameter is declared from it, as by WithTimeout.
func (f fixer) derives(variable, param *types.Var) bool {
	return slices.ContainsFunc(source.Path(f.pass, &ast.Ident{NamePos: variable.Pos(), Name: variable.Name()}), func(n ast.Node) bool {
		_, declares := n.(*ast.AssignStmt)
		return declares && edit.UsedElsewhere(f.pass, param, n)
	})
}

// length returns a positive constant duration, or Unbounded.
func (f fixer) length(e ast.Expr) time.Duration {
	if value := f.pass.TypesInfo.Types[e].Value; value != nil {
		if d, exact := constant.Int64Val(constant.ToInt(value)); exact && d > 0 {
			return time.Duration(d)
		}
	}
	return harmless.Unbounded
}

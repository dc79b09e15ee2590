package deadctx

import (
	"fmt"
	"go/ast"
	"go/version"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// detach gives the cleanup a context that keeps the values of the ended one, and has a bound:
//
//	cleanupCtx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
//	defer cancel()
//
// A call that already derives a timeout only gets the new parent. It applies where
//   - Go has WithoutCancel,
//   - the bound starts when the cleanup does, so the call is neither deferred nor repeated, and
//   - one new context is in scope at all the calls.
func detach(pass *analysis.Pass, g *callgraph.Graph, use ctxflow.DeadUse) edit.Result {
	if declared := pass.Pkg.GoVersion(); declared != "" && version.Compare(declared, "go1.21") < 0 {
		return edit.Withhold("context.WithoutCancel needs Go 1.21")
	}
	fix := edit.New(pass, g.Syntax(use.Calls[0]))
	var unbounded []*mir.Node
	for _, call := range use.Calls {
		arg := edit.ContextArgument(pass, g.Syntax(call))
		switch {
		case arg == nil || fix.HasComments(arg):
			return edit.Withhold(edit.UnknownShape)
		case g.Effects(call).Has(model.ExpireContext):
			fix.Replace(arg, withoutCancel(fix, arg))
		case derives(g, call):
			return edit.Withhold("the cleanup would have no bound")
		default:
			unbounded = append(unbounded, call)
		}
	}
	if len(unbounded) > 0 {
		if why := bound(pass, g, fix, unbounded); why != "" {
			return edit.Withhold(why)
		}
	}
	return fix.Done("Run the cleanup on a context that has not ended")
}

func withoutCancel(fix *edit.Fix, ctx ast.Expr) string {
	return fix.Qualified(ctx.Pos(), "context", "WithoutCancel") + "(" + fix.Text(ctx) + ")"
}

// bound derives one context ahead of the first call, and gives it to all.
func bound(pass *analysis.Pass, g *callgraph.Graph, fix *edit.Fix, calls []*mir.Node) edit.Reason {
	first := edit.ContextArgument(pass, g.Syntax(calls[0]))
	stmt, block := source.Statement(source.Path(pass, first))
	if stmt == nil || !edit.SameAt(pass, first, stmt.Pos()) {
		return edit.UnknownShape
	}
	name, cancel := fix.FreshName(stmt.Pos(), "cleanupCtx", "shutdownCtx"), fix.FreshName(stmt.Pos(), "cancel", "cancelCleanup")
	for _, call := range calls {
		arg := edit.ContextArgument(pass, g.Syntax(call))
		switch {
		case call.Op != mir.Call:
			return "a timeout would start long before the deferred call does"
		case call.Block.InLoop:
			return "the cleanup is in a loop, whose time only its author knows"
		case call.Func() != calls[0].Func() || arg.Pos() < stmt.Pos() || arg.End() > block[len(block)-1].End() || fix.Text(arg) != fix.Text(first):
			return "the context is used by more cleanup than one new one can serve"
		}
		fix.Replace(arg, name)
	}
	fix.InsertBefore(stmt, fmt.Sprintf("%s, %s := %s(%s, 5*%s)\ndefer %[2]s()", name, cancel,
		fix.Qualified(stmt.Pos(), "context", "WithTimeout"), withoutCancel(fix, first), fix.Qualified(stmt.Pos(), "time", "Second")))
	return ""
}

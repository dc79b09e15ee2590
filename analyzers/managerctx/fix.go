package managerctx

import (
	"cmp"
	"go/ast"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/cancelfix"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/harmless"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/process"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// useSignalContext passes a signal context that is in scope and lasts, or else sets one up.
func useSignalContext(pass *analysis.Pass, g *callgraph.Graph, h ctxflow.EndlessCall) edit.Result {
	arg := edit.ContextArgument(pass, g.SyntaxHere(h.Call))
	if arg == nil {
		return edit.Withhold("the endless context is not an argument of this call")
	}
	var why edit.Reason
	for _, held := range edit.ContextsAt(pass, g, h.Call) {
		if !process.IsSignalContext(g, held.Node) {
			continue
		}
		objection := cmp.Or(harmless.ContextLasts(pass, g, held.Var, h.Call), harmless.KeepsValues(g, h.Arg))
		if fix := edit.New(pass, arg); objection == "" && cancelfix.Pass(pass, fix, arg, held.Name) {
			return fix.Done("Pass the signal context")
		}
		why = cmp.Or(why, objection, "the present context has other uses that would have to go")
	}
	result := setUpHandler(pass, g, h, arg)
	if result.Fix == nil {
		result.Withheld = cmp.Or(why, result.Withheld)
	}
	return result
}

// setUpHandler calls SetupSignalHandler, which panics the second time and keeps SIGTERM from killing
// the process, so only where
//   - the call is in package main,
//   - nothing else in the program handles signals, and
//   - the process ends when Start returns, so that the call runs once.
func setUpHandler(pass *analysis.Pass, g *callgraph.Graph, h ctxflow.EndlessCall, arg ast.Expr) edit.Result {
	if !g.Unit.Main {
		return edit.Withhold("only package main may set up the signal handler")
	}
	if why := harmless.NoOtherSignalHandler(pass, g); why != "" {
		return edit.Withhold(why)
	}
	if !h.Blocks || !process.EndsSoonAfter(g, h.Call) {
		return edit.Withhold("the process is not seen to end when Start returns, so it might outlive SIGTERM")
	}
	fix := edit.New(pass, arg)
	replaced := soleRoot(g, h)
	if replaced == nil || !fix.Covers(replaced) {
		if why := harmless.KeepsValues(g, h.Arg); why != "" {
			return edit.Withhold(why)
		}
		if replaced = arg; !cancelfix.DropUnused(pass, fix, arg) {
			return edit.Withhold("the present context has other uses that would have to go")
		}
	}
	setUp, ok := fix.Imported(replaced.Pos(), model.Runtime, "SetupSignalHandler")
	if !ok {
		if isVendored(pass, g.Syntax(h.Call)) {
			return edit.Withhold("the signals package may not be vendored")
		}
		setUp = fix.Qualified(replaced.Pos(), model.Signals, "SetupSignalHandler", "signals", "ctrlsignals")
	}
	fix.Replace(replaced, setUp+"()")
	return fix.Done("Start the manager on the signal context")
}

// isVendored reports whether a new import from controller-runtime might be missing.
func isVendored(pass *analysis.Pass, start ast.Node) bool {
	callee := typeutil.Callee(pass.TypesInfo, start.(*ast.CallExpr))
	return callee != nil && strings.Contains(filepath.ToSlash(pass.Fset.Position(callee.Pos()).Filename), "/vendor/")
}

// soleRoot returns the Background or TODO that the context comes from, if it is in the call's
// function and nothing that runs after Start would be cut short by a signal context there.
func soleRoot(g *callgraph.Graph, h ctxflow.EndlessCall) ast.Node {
	root := h.Roots[0].Node
	call, _ := g.SyntaxHere(root).(*ast.CallExpr)
	if len(h.Roots) > 1 || call == nil || len(call.Args) > 0 || root.Func() != h.Call.Func() || root.Block.InLoop {
		return nil
	}
	usedAfter := slices.ContainsFunc(ctxflow.UsesOf(g, root), func(use valueflow.Use) bool {
		n := use.Node
		return h.Call.Func().Encloses(n.Func()) && (n.Op == mir.Defer || n.Func() != h.Call.Func() || mir.Reaches(h.Call, n))
	})
	if usedAfter {
		return nil
	}
	return call
}

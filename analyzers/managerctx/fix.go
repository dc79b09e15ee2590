package managerctx

import (
	"go/ast"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/cancelfix"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/lifetime"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/naming"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/process"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/rewrite"
)

// useSignalContext passes a signal context that is in scope. Failing that it sets one up, which
// panics the second time and keeps SIGTERM from killing the process, so only where
//   - the call is in package main,
//   - nothing else in the program sets one up, and
//   - the process ends when Start returns, so that the call runs once.
func useSignalContext(pass *analysis.Pass, g *flow.Graph, h lifetime.Handover) *analysis.SuggestedFix {
	arg := naming.ContextArgument(pass, g.SyntaxHere(h.Call))
	if arg == nil {
		return nil
	}
	fix := rewrite.New(pass, arg)
	for _, held := range naming.ContextsAt(pass, g, h.Call) {
		if process.IsSignalContext(g, held.Node) && cancelfix.Pass(pass, fix, arg, held.Name) {
			return fix.Done("Pass the signal context")
		}
	}
	if !g.Unit.Main || !h.Blocks || len(g.Calls(kube.SignalContext)) > 0 || !process.EndsSoonAfter(g, h.Call) {
		return nil
	}
	replaced := soleRoot(g, h)
	if replaced == nil || !fix.Covers(replaced) {
		if replaced = arg; !cancelfix.DropUnused(pass, fix, arg) {
			return nil
		}
	}
	setUp, ok := fix.Imported(replaced.Pos(), kube.Runtime, "SetupSignalHandler")
	if !ok {
		if isVendored(pass, g.Syntax(h.Call)) {
			return nil
		}
		setUp = fix.Qualified(replaced.Pos(), kube.Signals, "SetupSignalHandler", "signals", "ctrlsignals")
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
func soleRoot(g *flow.Graph, h lifetime.Handover) ast.Node {
	root := h.Roots[0].Node
	call, _ := g.SyntaxHere(root).(*ast.CallExpr)
	if len(h.Roots) > 1 || call == nil || len(call.Args) > 0 || root.Func() != h.Call.Func() || root.Block.InLoop {
		return nil
	}
	usedAfter := slices.ContainsFunc(lifetime.UsesOf(g, root), func(use flow.Use) bool {
		n := use.Node
		return h.Call.Func().Encloses(n.Func()) && (n.Op == flow.Defer || n.Func() != h.Call.Func() || flow.Reaches(h.Call, n))
	})
	if usedAfter {
		return nil
	}
	return call
}

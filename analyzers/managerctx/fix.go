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
	"github.com/shutdownlint/shutdownlint/analyzers/internal/rewrite"
)

// useSignalContext passes a signal context that is in scope. Failing that it sets one up, which
// panics the second time and keeps SIGTERM from killing the process, so only where
//   - the call is in package main and runs once,
//   - nothing else in the program sets one up, and
//   - the process ends when Start returns.
func useSignalContext(pass *analysis.Pass, g *flow.Graph, h lifetime.Handover) *analysis.SuggestedFix {
	arg := naming.ContextArgument(pass, g.SyntaxHere(h.Call))
	if arg == nil {
		return nil
	}
	fix := rewrite.New(pass, arg)
	for _, held := range naming.ContextsAt(pass, g, h.Call) {
		if lifetime.IsSignalContext(g, held.Node) && cancelfix.Pass(pass, fix, arg, held.Name) {
			return fix.Done("Pass the signal context")
		}
	}
	if !g.Unit.Main || !h.Blocks || len(g.Calls(kube.SignalContext)) > 0 || !isLastAct(g, h.Call) {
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

// isLastAct reports whether a call runs once, and main returns soon after it does.
func isLastAct(g *flow.Graph, call *flow.Node) bool {
	for seen := map[*flow.Func]bool{}; !seen[call.Func()]; {
		fn := call.Func()
		seen[fn] = true
		if call.Op != flow.Call || call.Block.InLoop || blocksAfter(g, call) {
			return false
		}
		if fn.Name == kube.Symbol(g.Unit.Path+".main") {
			return true
		}
		callers := g.Callers(fn)
		if callers.Open || len(callers.Calls) != 1 {
			return false
		}
		call = callers.Calls[0].Call
	}
	return false
}

func blocksAfter(g *flow.Graph, call *flow.Node) bool {
	for n := range call.Func().Nodes() {
		waits := n.Op == flow.Receive || n.Block.InLoop || n.Op == flow.Call && (kube.MayBlock(n.Name) || g.Func(n.Name) != nil && waitsIn(g.Func(n.Name)))
		if waits && flow.Reaches(call, n) {
			return true
		}
	}
	return false
}

func waitsIn(fn *flow.Func) bool {
	for n := range fn.Nodes() {
		if n.Op == flow.Receive || n.Op == flow.Call && kube.MayBlock(n.Name) {
			return true
		}
	}
	return false
}

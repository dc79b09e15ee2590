package harmless

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/process"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// AnySignalStops checks that SIGTERM may be added to a call of Notify or NotifyContext. A signal that is
// listed no longer kills the process, so whatever signal comes must bring the program to its end.
func AnySignalStops(pass *analysis.Pass, g *callgraph.Graph, notify *mir.Node) edit.Reason {
	const goesOn = "the program is not seen to stop on these signals, so it might ignore SIGTERM"
	if g.Effects(notify).Has(model.NotifyContext) {
		if !process.StopsWith(g, notify.Result(0)) {
			return goesOn
		}
		return ""
	}
	readers, ok := process.Readers(g, notify)
	if !ok || slices.ContainsFunc(readers, func(wait *mir.Node) bool { return g.Syntax(wait) == nil }) {
		return "the channel's reader is not in this package"
	}
	for _, wait := range readers {
		if looksAtSignal(pass, g.Syntax(wait)) {
			return "the channel's reader looks at which signal has come"
		}
	}
	if len(readers) == 0 || slices.ContainsFunc(readers, func(wait *mir.Node) bool { return !process.StopsAfter(g, wait) }) {
		return goesOn
	}
	return ""
}

// looksAtSignal reports whether a receive, select or range does more with a signal than to print it.
func looksAtSignal(pass *analysis.Pass, reader ast.Node) bool {
	isSignal := func(e ast.Expr) bool { return model.TypeSymbol(pass.TypesInfo.TypeOf(e)) == model.OSSignal }
	_, body := source.Func(source.Path(pass, reader))
	for n := range ast.Preorder(body) {
		switch n := n.(type) {
		case *ast.UnaryExpr:
			if isSignal(n) && !isOnlyPrinted(pass, n) {
				return true
			}
		case *ast.Ident:
			if v := source.Denotes(pass, n); pass.TypesInfo.Uses[n] != nil && v != nil && v.Pkg() == pass.Pkg && n.Pos() > reader.Pos() && isSignal(n) && !isOnlyPrinted(pass, n) {
				return true
			}
		}
	}
	return false
}

// isOnlyPrinted reports whether a value is dropped, put into a local, logged, or made the text of an error.
func isOnlyPrinted(pass *analysis.Pass, value ast.Expr) bool {
	for _, n := range source.Path(pass, value)[1:] {
		switch n := n.(type) {
		case *ast.ParenExpr, *ast.SelectorExpr:
		case *ast.BinaryExpr:
			if n.Op != token.ADD {
				return false
			}
		case *ast.CallExpr:
			if !callOnlyTells(pass, n) {
				return false
			}
			if t := pass.TypesInfo.TypeOf(n); model.IsError(t) {
				return true
			}
		case *ast.AssignStmt:
			return !slices.ContainsFunc(n.Lhs, func(target ast.Expr) bool { return stateIn(pass, target) != nil }) &&
				(slices.Contains(n.Rhs, value) || slices.Contains(n.Lhs, value))
		default:
			_, dropped := n.(*ast.ExprStmt)
			return dropped
		}
	}
	return false
}

// NoOtherSignalHandler checks that a program may get a call of SetupSignalHandler. Every mention of that
// function counts, also in files that other build tags select, and so does a handler written by hand.
func NoOtherSignalHandler(pass *analysis.Pass, g *callgraph.Graph) edit.Reason {
	var why edit.Reason
	if process.HandlesStop(g) {
		why = "the program handles signals already, and no context of that is sure to be at hand"
	}
	for _, name := range pass.IgnoredFiles {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		if text, err := pass.ReadFile(name); err != nil || bytes.Contains(text, []byte("SetupSignalHandler")) {
			why = cmp.Or(why, "a file under other build tags may set up the signal handler")
		}
	}
	return why
}

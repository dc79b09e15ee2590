package sigterm

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/harmless"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/process"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// addTerm lists SIGTERM behind the other signals, where any of them stops the program.
func addTerm(pass *analysis.Pass, g *callgraph.Graph, interrupt process.Interrupt) edit.Result {
	call, ok := g.SyntaxHere(interrupt.Call).(*ast.CallExpr)
	if !ok {
		return edit.Withhold("the signals are asked for in another package")
	}
	if why := harmless.AnySignalStops(pass, g, interrupt.Call); why != "" {
		return edit.Withhold(why)
	}
	signals := call.Args
	if call.Ellipsis.IsValid() {
		list, ok := g.SyntaxHere(interrupt.List).(*ast.CompositeLit)
		if !ok || slices.ContainsFunc(g.Uses(interrupt.List, nil), func(use valueflow.Use) bool { return use.Node != interrupt.Call }) {
			return edit.Withhold("the list of signals is made elsewhere, or has other uses")
		}
		signals = list.Elts
	}
	last := signals[len(signals)-1]
	fix := edit.New(pass, call)
	term, imported := fix.Imported(last.Pos(), "golang.org/x/sys/unix", "SIGTERM")
	if !imported {
		term = fix.Qualified(last.Pos(), "syscall", "SIGTERM")
	}
	fix.AddAfter(last, term)
	return fix.Done("Add SIGTERM")
}

// reuseFirst replaces the second call by the first one's result, which gets a name if it has none there.
// Where neither call may run, one that always does would trap signals that nothing waits for.
func reuseFirst(pass *analysis.Pass, g *callgraph.Graph, repeat process.Repeat) edit.Result {
	first, second := repeat.First, repeat.Second
	switch {
	case first == second:
		return edit.Withhold("one call repeats, and its context has to be made further out")
	case repeat.Guarded != nil:
		return edit.Withhold("each call has a condition of its own")
	case !g.Here(first) || !g.Effects(first).Has(model.SignalContext) || !g.Effects(second).Has(model.SignalContext) || first.Op != mir.Call || second.Op != mir.Call:
		return edit.Withhold("one of the calls is in another package, or is deferred")
	}
	call := g.Syntax(second)
	fix := edit.New(pass, call)
	if stmt, alone := source.Path(pass, call)[1].(*ast.ExprStmt); alone {
		if first.Func() != second.Func() || !mir.Precedes(first, second) {
			return edit.Withhold("the first call may not have run")
		}
		fix.Delete(stmt)
		return fix.Done("Remove the second call")
	}
	name, ok := edit.NameAt(pass, g, first.Result(0), call.Pos())
	if definition, _ := source.Definition(pass, name.Var); !ok || definition == nil && !isSetBy(first, second) {
		if name.Text, ok = hoist(pass, fix, g.Syntax(first), call, first.Result(0).Kind); !ok {
			return edit.Withhold("the first call's context cannot be named here")
		}
	}
	fix.Replace(call, name.Text)
	return fix.Done("Reuse the first call's result")
}

func isSetBy(first, second *mir.Node) bool {
	return first.Func().Init || first.Func() == second.Func() && mir.Precedes(first, second)
}

// hoist gives the first call's result a variable, in the innermost block that holds both calls.
func hoist(pass *analysis.Pass, fix *edit.Fix, first, second ast.Node, kind mir.Kind) (name string, ok bool) {
	path := source.Path(pass, first)
	shared := slices.IndexFunc(path, func(n ast.Node) bool { return source.Statements(n) != nil && source.Contains(n, second) })
	if shared < 0 || second.Pos() < first.Pos() {
		return "", false
	}
	stmt, _ := source.Statement(path[shared-1:])
	if _, labelled := stmt.(*ast.LabeledStmt); stmt == nil || labelled || fix.HasGoto(stmt) || !edit.SameAt(pass, first, stmt.Pos()) {
		return "", false
	}
	wishes := []string{"ctx", "signalCtx"}
	if kind != mir.Context {
		wishes = []string{"stop", "stopCh"}
	}
	name = fix.FreshName(stmt.Pos(), wishes...)
	if _, alone := path[1].(*ast.ExprStmt); alone {
		fix.Insert(first.Pos(), name+" := ")
		return name, path[1] == stmt
	}
	fix.InsertBefore(stmt, name+" := "+fix.Text(first))
	fix.Replace(first, name)
	return name, true
}

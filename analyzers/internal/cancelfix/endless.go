package cancelfix

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/testexec"
)

// Endless returns the fix for a call in a test that starts something on an endless context, or nil.
func Endless(pass *analysis.Pass, g *callgraph.Graph, call *mir.Node) edit.Result {
	e := newEditor(pass, g, g.Syntax(call))
	runs := e.timeline.Through(call)
	switch {
	case len(runs) == 0 || edit.ContextArgument(pass, g.Syntax(call)) == nil:
		return edit.Result{}
	case slices.ContainsFunc(runs, func(r *testexec.Run) bool { return !r.Async || r.HoldsUpStop() }):
		return edit.Result{} // teardown is never reached, or comes only after the run
	case e.reuse(call, runs):
		return e.Done("Pass the context that teardown cancels")
	case e.derive(call):
		return e.Done("Cancel the context in teardown")
	}
	return edit.Result{}
}

// reuse passes a context that teardown already cancels, or removes the local that hides it.
func (e *editor) reuse(call *mir.Node, runs []*testexec.Run) bool {
	arg := edit.ContextArgument(e.pass, e.g.Syntax(call))
	holders := e.timeline.Alternatives(runs[0], runs[0].Start.At(call))
	for _, run := range runs[1:] {
		others := e.timeline.Alternatives(run, run.Start.At(call))
		holders = slices.DeleteFunc(holders, func(n *mir.Node) bool { return !slices.Contains(others, n) })
	}
	for _, holder := range holders {
		local := source.Denotes(e.pass, e.contextOf(arg))
		if definition, value := source.Definition(e.pass, local); definition != nil && e.isPlainRoot(value) {
			if hidden, ok := edit.NameAt(e.pass, e.g, holder, definition.Pos()); ok && hidden.Text == local.Name() {
				e.Delete(definition)
				return true
			}
		}
		name, ok := edit.NameAt(e.pass, e.g, holder, arg.Pos())
		if ok && mir.KindOf(name.Var.Type()) == mir.Context && Pass(e.pass, e.Fix, arg, name) {
			return true
		}
	}
	return false
}

package cancelfix

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/harmless"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/testexec"
)

// Endless returns the fix for a call in a test that starts something on an endless context. It passes a
// context that teardown cancels, or else derives one.
func Endless(pass *analysis.Pass, g *callgraph.Graph, call *mir.Node) edit.Result {
	e := newEditor(pass, g, g.Syntax(call))
	runs := e.timeline.Through(call)
	switch {
	case len(runs) == 0:
		return edit.Withhold("no test in view is sure to run this, so its teardown is not known")
	case edit.ContextArgument(pass, g.Syntax(call)) == nil:
		return edit.Withhold("the context is not an argument of this call")
	case slices.ContainsFunc(runs, func(r *testexec.Run) bool { return !r.Async || r.HoldsUpStop() }):
		return edit.Withhold("the teardown comes only after this call has returned")
	case !e.meets(harmless.MayReturnNil(pass, g, runs...)):
	case e.reuse(call, runs):
		return e.Done("Pass the context that teardown cancels")
	case e.derive(call):
		return e.Done("Cancel the context in teardown")
	}
	return e.withhold("no place in this file can cancel it ahead of the teardown")
}

// reuse passes a context that teardown already cancels, or removes the local that hides it.
func (e *editor) reuse(call *mir.Node, runs []*testexec.Run) bool {
	arg := edit.ContextArgument(e.pass, e.g.Syntax(call))
	holders := e.alternatives(runs[0], call)
	for _, run := range runs[1:] {
		others := e.alternatives(run, call)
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

// alternatives returns the holders of the contexts that teardown cancels and that a run could use.
func (e *editor) alternatives(run *testexec.Run, call *mir.Node) []*mir.Node {
	return e.timeline.Alternatives(run, run.Start.At(call), func(l *testexec.Lifetime) bool {
		return len(l.Cancels) == 0 || harmless.NotSharedByRows(e.pass, e.g, l.Made, e.g.Syntax(l.Made.Node), run.Start, l.Cancels[0]) == ""
	})
}

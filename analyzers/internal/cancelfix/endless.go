package cancelfix

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/naming"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/teardown"
)

// Endless returns the fix for a call in a test that starts something on an endless context, or nil.
func Endless(pass *analysis.Pass, g *flow.Graph, call *flow.Node) *analysis.SuggestedFix {
	e := newEditor(pass, g, g.Syntax(call))
	runs := e.story.Through(call)
	switch {
	case len(runs) == 0 || naming.ContextArgument(pass, g.Syntax(call)) == nil:
		return nil
	case slices.ContainsFunc(runs, func(r *teardown.Run) bool { return !r.Async || r.HoldsUpStop() }):
		return nil // teardown is never reached, or comes only after the run
	case e.reuse(call, runs):
		return e.Done("Pass the context that teardown cancels")
	case e.derive(call):
		return e.Done("Cancel the context in teardown")
	}
	return nil
}

// reuse passes a context that teardown already cancels, or removes the local that hides it.
func (e *editor) reuse(call *flow.Node, runs []*teardown.Run) bool {
	arg := naming.ContextArgument(e.pass, e.g.Syntax(call))
	holders := e.story.Alternatives(runs[0], runs[0].Start.At(call))
	for _, run := range runs[1:] {
		others := e.story.Alternatives(run, run.Start.At(call))
		holders = slices.DeleteFunc(holders, func(n *flow.Node) bool { return !slices.Contains(others, n) })
	}
	for _, holder := range holders {
		local := naming.Denotes(e.pass, e.contextOf(arg))
		if definition, value := naming.Definition(e.pass, local); definition != nil && e.isPlainRoot(value) {
			if hidden, ok := naming.At(e.pass, e.g, holder, definition.Pos()); ok && hidden.Text == local.Name() {
				e.Delete(definition)
				return true
			}
		}
		name, ok := naming.At(e.pass, e.g, holder, arg.Pos())
		if ok && flow.KindOf(name.Var.Type()) == flow.Context && Pass(e.pass, e.Fix, arg, name) {
			return true
		}
	}
	return false
}

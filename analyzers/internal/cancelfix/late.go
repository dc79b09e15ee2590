package cancelfix

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/harmless"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/testexec"
)

// A lateRun is one Stop meeting one run.
type lateRun struct {
	stop *testexec.Stop
	site *testexec.Trace
	run  *testexec.Run
}

// Late returns the fix for the Stops that are reported at one place. For each context it takes the
// first way that meets its conditions, the smallest edit first.
func Late(pass *analysis.Pass, g *callgraph.Graph, finding ast.Node, stops []*testexec.Stop) edit.Result {
	e := newEditor(pass, g, finding)
	var makers []*mir.Node
	byMaker := map[*mir.Node][]lateRun{}
	for _, stop := range stops {
		for _, run := range stop.Late {
			if why := harmless.MayReturnNil(pass, g, run); why != "" && len(nearest(run).Cancels) == 0 {
				return edit.Withhold(why)
			}
			maker := nearest(run).Made.Node
			if byMaker[maker] == nil {
				makers = append(makers, maker)
			}
			byMaker[maker] = append(byMaker[maker], lateRun{stop, stop.Site(g.Unit, stop.Late), run})
		}
	}
	for _, maker := range makers {
		ways := []func([]lateRun) bool{e.callCancel, e.moveCancel, e.deferCancel, e.liftCancel, e.cleanUpCancel, e.deriveCancel}
		if !slices.ContainsFunc(ways, func(way func([]lateRun) bool) bool { return way(byMaker[maker]) }) {
			return e.withhold("the cancel is out of this file's reach at Stop")
		}
	}
	return e.Done("Cancel the context before Stop")
}

// nearest returns the first of a late run's contexts that can be cancelled.
func nearest(run *testexec.Run) *testexec.Lifetime {
	all := run.Lifetimes()
	return all[slices.IndexFunc(all, func(l *testexec.Lifetime) bool { return l.HasCancel() || l.OfTest() })]
}

// mayEnd reports whether the user's cancel can run ahead of a step of the Stop, and cut short nothing else.
func (e *editor) mayEnd(c lateRun, l *testexec.Lifetime, at *testexec.Trace) bool {
	if !l.HasCancel() {
		return false
	}
	cancelsAnyway := slices.ContainsFunc(l.Cancels, func(cancel *testexec.Trace) bool {
		return c.site.Shares(cancel) && l.EndsWith(c.stop.Scope)
	})
	if !c.stop.Scope.Suite && !l.Scope.Inside(c.stop.Scope) && !cancelsAnyway {
		return e.meets("later tests use the same context")
	}
	return e.meets(
		harmless.NotSharedByRows(e.pass, e.g, l.Made, e.g.Syntax(l.Made.Node), c.run.Start, c.stop.At),
		harmless.AfterLastUse(e.g, e.timeline, l, c.stop, at),
	)
}

// callCancel calls a cancel that teardown can name, and removes a later call that this makes dead.
func (e *editor) callCancel(all []lateRun) bool {
	var at anchor
	var held heldCancel
	for i, c := range all {
		a, ok := e.stopAnchor(c.stop, c.site, c.run)
		if !ok {
			return false
		}
		this := e.cancelAt(c, a)
		if this.ends == nil || i > 0 && (this.Name != held.Name || a.stmt != at.stmt) {
			return false
		}
		at, held = a, this
	}
	dead, removable := e.deadCancels(held.ends, at)
	moves := slices.ContainsFunc(dead, func(stmt ast.Stmt) bool { return e.isBehind(stmt, at) })
	if held.ends.IsChannel() && (!removable || !moves && !e.meets(harmless.ClosesOnce(e.g, e.timeline, held.ends, at.Trace))) {
		return e.meets("the channel is closed elsewhere too, and a second close panics")
	}
	statement, direct := callOf(held.Name)
	mayBeNil := !moves && e.mayBeNil(held, at)
	checks := harmless.NilChecks(e.pass, held.Name, at.stmt, mayBeNil)
	if checks != "" || !e.isSetAtDeclaration(held.Var) {
		direct = ""
	}
	e.runAhead(at, harmless.UnderNilChecks(checks, statement), direct)
	for _, stmt := range dead {
		e.Delete(stmt)
	}
	return true
}

// moveCancel moves up a later statement that cancels through a helper.
func (e *editor) moveCancel(all []lateRun) bool {
	c := all[0]
	stop, ok := e.stopAnchor(c.stop, c.site, c.run)
	if !ok {
		return false
	}
	for _, cancel := range nearest(c.run).Cancels {
		a, ok := e.anchorAt(cancel.In(stop.Node.Func()), nowhere)
		if ok && e.isPlainCall(a) && !a.Node.Effects.Meets(model.Lifecycle) && e.isBehind(a.stmt, stop) && edit.SameAt(e.pass, a.stmt, stop.stmt.Pos()) &&
			endsAll(all, a.Node) && e.mayEnd(c, nearest(c.run), stop.Trace) {
			e.InsertBefore(stop.stmt, e.Text(a.stmt))
			e.Delete(a.stmt)
			return true
		}
	}
	return false
}

// endsAll reports whether a call leads to the cancel of each run.
func endsAll(all []lateRun, call *mir.Node) bool {
	return !slices.ContainsFunc(all, func(c lateRun) bool {
		return !slices.ContainsFunc(nearest(c.run).Cancels, func(t *testexec.Trace) bool {
			return t.At(call) != nil
		})
	})
}

func subject(run *testexec.Run) string {
	if run.Manager {
		return "Manager"
	}
	return "Informers"
}

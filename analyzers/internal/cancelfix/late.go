package cancelfix

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/testexec"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/valueflow"
)

// A lateRun is one Stop meeting one run.
type lateRun struct {
	stop *testexec.Stop
	site *testexec.Trace
	run  *testexec.Run
}

// Late returns the fix for the Stops that are reported at one place, or nil.
func Late(pass *analysis.Pass, g *callgraph.Graph, finding ast.Node, stops []*testexec.Stop) edit.Result {
	e := newEditor(pass, g, finding)
	var makers []*mir.Node
	byMaker := map[*mir.Node][]lateRun{}
	for _, stop := range stops {
		for _, run := range stop.Late {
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
			return edit.Result{}
		}
	}
	return e.Done("Cancel the context before Stop")
}

// nearest returns the first of a late run's contexts that can be cancelled.
func nearest(run *testexec.Run) *testexec.Lifetime {
	all := run.Lifetimes()
	return all[slices.IndexFunc(all, func(l *testexec.Lifetime) bool { return l.HasCancel() || l.OfTest() })]
}

// mayEnd reports whether the user's cancel can run at a Stop without cutting short later tests.
func (c lateRun) mayEnd(l *testexec.Lifetime) bool {
	return l.HasCancel() && (c.stop.Scope.Suite || l.Scope.Inside(c.stop.Scope) || slices.ContainsFunc(l.Cancels, c.site.Shares))
}

// callCancel calls a cancel that teardown can name.
func (e *editor) callCancel(all []lateRun) bool {
	var at anchor
	var name edit.Name
	var ended *testexec.Lifetime
	for i, c := range all {
		a, ok := e.stopAnchor(c.stop, c.site, c.run)
		if !ok {
			return false
		}
		held, l := e.heldCancel(c, a)
		if l == nil || i > 0 && held != name {
			return false
		}
		at, name, ended = a, held, l
	}
	dead, removable := e.deadCancels(ended, at)
	if ended.IsChannel() && !removable {
		return false // a second close panics
	}
	statement, direct := callOf(name)
	if !e.isSetAtDeclaration(name.Var) {
		if direct = ""; !slices.ContainsFunc(ended.Cancels, at.Shares) && all[0].stop.Env.Precedes(ended) {
			statement = guarded(name.Text, statement)
		}
	}
	e.runAhead(at, statement, direct)
	for _, stmt := range dead {
		e.Delete(stmt)
	}
	return true
}

func (e *editor) heldCancel(c lateRun, at anchor) (edit.Name, *testexec.Lifetime) {
	for _, l := range c.run.Lifetimes() {
		for _, holder := range c.stop.Holders(l, at.Trace) {
			if name, ok := edit.NameAt(e.pass, e.g, holder, at.stmt.Pos()); ok && c.mayEnd(l) && !types.IsInterface(name.Var.Type()) {
				return name, l
			}
		}
	}
	return edit.Name{}, nil
}

// isSetAtDeclaration reports whether a variable has one value, which a defer can take at once.
func (e *editor) isSetAtDeclaration(v *types.Var) bool {
	if v.IsField() || v.Kind() == types.ParamVar {
		return !v.IsField()
	}
	path := source.Path(e.pass, &ast.Ident{NamePos: v.Pos(), Name: v.Name()})
	spec, declared := path[1].(*ast.ValueSpec)
	return (!declared || len(spec.Values) > 0) && source.Assignments(e.pass, v) == 1
}

// deadCancels returns the statements that end a lifetime behind an anchor in its function, and
// for a channel its deferred close too. all tells whether there are no others.
func (e *editor) deadCancels(l *testexec.Lifetime, stop anchor) (dead []ast.Stmt, all bool) {
	for _, cancel := range l.Cancels {
		a, ok := e.anchorAt(cancel, nowhere)
		if !ok || slices.Contains(dead, a.stmt) {
			continue
		}
		if e.isCallBehind(a, stop) || l.IsChannel() && isClose(a) {
			dead = append(dead, a.stmt)
		}
	}
	if !l.IsChannel() {
		return dead, true
	}
	closes := slices.DeleteFunc(e.g.Uses(l.Made.Node, func(u valueflow.Use) ([]*mir.Node, bool) { return nil, u.Node.Op == mir.Narrow }),
		func(u valueflow.Use) bool { return u.Node.Op == mir.Narrow || u.Node.Op == mir.Receive })
	return dead, len(closes) == len(dead)
}

func isClose(a anchor) bool {
	switch a.stmt.(type) {
	case *ast.ExprStmt, *ast.DeferStmt:
		return a.Node.Does(model.CloseChannel)
	}
	return false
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
		if ok && e.isCallBehind(a, stop) && edit.SameAt(e.pass, a.stmt, stop.stmt.Pos()) && endsAll(all, a.Node) {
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

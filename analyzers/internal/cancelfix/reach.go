package cancelfix

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/testexec"
)

// received offers each statement in the file that puts the runs' cancel, a func(), into a variable, until one is taken.
// from returns the step of a Stop ahead of which the cancel is to run.
func (e *editor) received(all []lateRun, from func(lateRun) *testexec.Trace, yield func(anchor, string) bool) bool {
	l := nearest(all[0].run)
	if slices.ContainsFunc(all, func(c lateRun) bool { return !e.mayEnd(c, nearest(c.run), from(c)) }) {
		return false
	}
	for _, receiver := range l.Receivers() {
		a, ok := e.anchorAt(receiver, nowhere)
		if !ok {
			continue
		}
		target := source.AssignedTo(e.pass, e.g.Syntax(receiver.Node), int(receiver.Node.Int))
		if target == nil || types.ExprString(target) == "_" || !isAssignment(a.stmt) {
			continue
		}
		sharedByAll := !slices.ContainsFunc(all, func(c lateRun) bool {
			return !slices.ContainsFunc(nearest(c.run).Receivers(), func(t *testexec.Trace) bool { return t.Node == receiver.Node })
		})
		if signature, ok := e.pass.TypesInfo.TypeOf(target).Underlying().(*types.Signature); ok && signature.Params().Len() == 0 &&
			sharedByAll && yield(a, e.Text(target)) {
			return true
		}
	}
	return false
}

// outermost returns the step at which the teardown that holds a Stop begins.
func outermost(c lateRun) *testexec.Trace {
	return cmp.Or(c.stop.At.Find(func(n *mir.Node) bool { return n.Op == mir.Defer || registers(n) || n.Does(model.SpecHook) }), c.stop.At)
}

func isAssignment(stmt ast.Stmt) bool {
	switch stmt.(type) {
	case *ast.AssignStmt, *ast.DeclStmt:
		return true
	}
	return false
}

// deferCancel defers a cancel that is made after its function has deferred Stop, or registers it
// as a cleanup where Stop is an earlier one.
func (e *editor) deferCancel(all []lateRun) bool {
	return e.received(all, outermost, func(made anchor, cancel string) bool {
		stop := all[0].stop.At.In(made.Node.Func())
		if stop == nil || !stop.Shares(made.Trace) || stop.Node.ID > made.Node.ID || made.Node.Block.InLoop {
			return false
		}
		a, ok := e.anchorAt(stop, nowhere)
		if ok = ok && a.isDelayed(); ok {
			e.InsertAfter(made.stmt, e.delay(a, cancel))
		}
		return ok
	})
}

// liftCancel copies a cancel to a variable that teardown can name.
func (e *editor) liftCancel(all []lateRun) bool {
	c := all[0]
	stop, ok := e.stopAnchor(c.stop, c.site, c.run)
	for _, other := range all {
		for _, another := range all {
			ok = ok && (other.stop != another.stop || nearest(other.run) == nearest(another.run))
		}
	}
	at := func(c lateRun) *testexec.Trace { return c.stop.At.At(stop.Node) }
	return ok && e.received(all, at, func(made anchor, cancel string) bool {
		if slices.ContainsFunc(all, func(c lateRun) bool { return e.timeline.IsReplaced(nearest(c.run), made.Node, c.stop) }) {
			return e.meets("the set-up runs again ahead of Stop, and a variable keeps only the last cancel")
		}
		name, ok := e.sharedCancel(made, stop, c.run, "stop"+subject(c.run))
		if ok {
			e.InsertAfter(made.stmt, name+" = "+cancel)
		}
		return ok
	})
}

// cleanUpCancel has each test or spec cancel what it made.
func (e *editor) cleanUpCancel(all []lateRun) bool {
	runs := runsOf(all)
	return !slices.ContainsFunc(runs, func(r *testexec.Run) bool { return nearest(r).Scope != r.Scope }) &&
		e.received(all, outermost, func(made anchor, cancel string) bool {
			statement, ok := e.cleanup(made, runs)
			if ok {
				e.InsertAfter(made.stmt, statement(cancel))
			}
			return ok
		})
}

// deriveCancel starts the runs on a child context of their own.
func (e *editor) deriveCancel(all []lateRun) bool {
	starts := map[*mir.Node]bool{}
	for _, run := range runsOf(all) {
		start := e.startOf(run)
		if start == nil || !starts[start] && !e.derive(start) {
			return false
		}
		starts[start] = true
	}
	return true
}

func runsOf(all []lateRun) (runs []*testexec.Run) {
	for _, c := range all {
		runs = append(runs, c.run)
	}
	return runs
}

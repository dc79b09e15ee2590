package cancelfix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/harmless"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/testexec"
)

// A derivation gives a start a cancellable child of its context.
type derivation struct {
	*editor
	runs   []*testexec.Run
	lead   *testexec.Run // the first run to get the new context, which names it
	launch anchor        // of the lead
	arg    ast.Expr      // the context, or a channel that gives way to one
}

// derive starts a call's runs on a new context that is cancelled before each Stop.
func (e *editor) derive(call *mir.Node) bool {
	d, ok := e.derivationAt(call)
	if !ok {
		return false
	}
	d.joinEarlier()
	stop, single := d.onlyStop()
	return single && (d.beside(stop) || d.besideCaller(stop) || d.shared(stop)) || d.withCleanup()
}

func (e *editor) derivationAt(call *mir.Node) (derivation, bool) {
	runs := e.timeline.Through(call)
	launch, ok := e.anchorAt(runs[0].Start.At(call), launches)
	d := derivation{e, runs, runs[0], launch, e.contextOf(edit.ContextArgument(e.pass, e.g.Syntax(call)))}
	return d, ok && d.canMove(launch.stmt.Pos())
}

// joinEarlier shares the context that an earlier start's fix makes from the same parent. The two
// fixes then differ only in their arguments, and any host can apply both.
func (d *derivation) joinEarlier() {
	for _, run := range d.timeline.Runs[:slices.Index(d.timeline.Runs, d.lead)] {
		if run.Scope != d.lead.Scope || !isFaulty(run) || !slices.Equal(run.Stops, d.lead.Stops) || d.startOf(run) == nil {
			continue
		}
		first, ok := d.derivationAt(d.startOf(run))
		if !ok || !first.launch.leadsOnTo(d.launch) {
			continue
		}
		if at := first.launch.stmt.Pos(); d.canMove(at) && d.parentText(at) == first.parentText(at) {
			d.lead, d.launch = run, first.launch
			return
		}
	}
}

// startOf returns the call in the file that gives a run its context, or nil.
func (e *editor) startOf(run *testexec.Run) (start *mir.Node) {
	for step := range run.Start.Steps() {
		syntax := e.g.SyntaxHere(step.Node)
		if arg := edit.ContextArgument(e.pass, syntax); arg != nil && e.Covers(arg) {
			start = step.Node
			if v := source.Denotes(e.pass, e.contextOf(arg)); v == nil || v.Kind() != types.ParamVar {
				break
			}
		}
	}
	return start
}

func (d derivation) parentText(at token.Pos) string {
	if d.isContext(d.arg) {
		return d.Text(d.parent(at))
	}
	background, _ := d.Imported(at, "context", "Background")
	return background + "()"
}

// onlyStop returns the one place that stops the environments of all the runs.
func (d derivation) onlyStop() (at anchor, ok bool) {
	for _, run := range d.runs {
		if len(run.Stops) == 0 {
			return anchor{}, false
		}
		for _, stop := range run.Stops {
			a, ok := d.stopAnchor(stop, stop.Site(d.g.Unit, d.runs), run)
			if !ok || at.Trace != nil && a.stmt != at.stmt {
				return anchor{}, false
			}
			if at.Trace == nil {
				at = a
			}
		}
	}
	return at, true
}

// parent returns the expression that stands for the context at an earlier position, or nil.
func (d derivation) parent(at token.Pos) ast.Expr {
	if edit.SameAt(d.pass, d.arg, at) {
		return d.arg
	}
	local := source.Denotes(d.pass, d.arg)
	if _, value := source.Definition(d.pass, local); value != nil && d.isPlainRoot(value) && edit.SameAt(d.pass, value, at) &&
		!edit.UsedElsewhere(d.pass, local, source.FileAt(d.pass, at), d.arg) {
		return value
	}
	return nil
}

// canMove reports whether the context can be had at an earlier position.
func (d derivation) canMove(at token.Pos) bool {
	if !d.isContext(d.arg) {
		v := source.Denotes(d.pass, d.arg)
		definition, value := source.Definition(d.pass, v)
		return d.runs[0].Endless && (v == nil || v.Kind() != types.LocalVar || definition != nil && d.isPlainRoot(value))
	}
	parent := d.parent(at)
	if parent == nil || at == d.launch.stmt.Pos() {
		return parent != nil
	}
	for n := range ast.Preorder(parent) {
		switch n := n.(type) {
		case *ast.CallExpr:
			if !d.effects(n).Meets(model.Lifecycle) {
				return false
			}
		case *ast.Ident:
			v, _ := d.pass.TypesInfo.Uses[n].(*types.Var)
			if v != nil && v.Pkg() == d.pass.Pkg && v.Kind() != types.ParamVar && (v.IsField() || !d.isSetAtDeclaration(v)) {
				return false
			}
		}
	}
	return true
}

// child edits the start, and returns the name of its new context and the call that makes it.
func (d derivation) child(at token.Pos) (name, withCancel string) {
	word := strings.ToLower(subject(d.lead))
	name = d.FreshName(at, d.numbered(d.lead, true, []string{"ctx", word + "Ctx"})...)
	var parent, use string
	if d.isContext(d.arg) {
		parent, use = d.Text(d.parent(at)), name
	} else {
		parent, use = d.Qualified(at, "context", "Background")+"()", name+".Done()"
	}
	if d.parent(at) != d.arg || !d.isContext(d.arg) {
		d.dropUnused(d.arg)
	}
	d.Replace(d.arg, use)
	return name, d.Qualified(at, "context", "WithCancel") + "(" + parent + ")"
}

// declare puts `ctx, cancel := context.WithCancel(…)` ahead of a statement, and then what also returns.
func (d derivation) declare(before ast.Node, also func(cancel string) string) string {
	ctx, withCancel := d.child(before.Pos())
	cancel := d.FreshName(before.Pos(), d.numbered(d.lead, true, []string{"cancel", "stop" + subject(d.lead)})...)
	lines := ctx + ", " + cancel + " := " + withCancel
	if also != nil {
		lines += "\n" + also(cancel)
	}
	d.InsertBefore(before, lines)
	return cancel
}

// beside serves a start and a Stop in one function.
func (d derivation) beside(stop anchor) bool {
	at, fn := d.commonScopeOf(d.launch, stop), d.launch.Node.Func()
	if !at.local || !fn.Encloses(stop.Node.Func()) || !d.launch.SameCall(stop.Trace, fn) {
		return false
	}
	isEarlier := func(other *testexec.Stop) bool { return stop.of.FollowsIn(other, d.launch.Trace) }
	if !d.meets(
		harmless.NotSharedByRows(d.pass, d.g, d.launch.Trace, at.before, d.launch.Trace, stop.Trace),
		harmless.NoEarlierTeardown(d.timeline, stop.of, stop.Trace, isEarlier),
	) {
		return false
	}
	if !d.canMove(at.before.Pos()) {
		return d.besideLaunch(stop)
	}
	cancel := d.declare(at.before, nil)
	d.runAhead(stop, cancel+"()", cancel)
	return true
}

// besideCaller gives each row of a loop its own cancel, where they share a closure that stops.
func (d derivation) besideCaller(stop anchor) bool {
	caller, ok := d.callerOf(stop)
	return ok && caller.Node.Func() == d.launch.Node.Func() && d.beside(caller)
}

// besideLaunch serves a context that is made only after Stop was deferred or registered.
func (d derivation) besideLaunch(stop anchor) bool {
	delayed, ok := d.anchorAt(stop.In(d.launch.Node.Func()), nowhere)
	if !ok || !delayed.isDelayed() || delayed.Node.ID > d.launch.Node.ID {
		return false
	}
	d.declare(d.launch.stmt, func(cancel string) string { return d.delay(delayed, cancel) })
	return true
}

// shared serves set-up and teardown that are apart, and that take turns.
func (d derivation) shared(stop anchor) bool {
	met := map[*testexec.Stop]bool{}
	for _, run := range d.runs {
		if met[run.Stops[0]] {
			return d.meets("several are started ahead of one Stop")
		}
		met[run.Stops[0]] = true
	}
	cancel, ok := d.sharedCancel(d.launch, stop, d.lead, "cancel", "stop"+subject(d.lead))
	if ok {
		at := d.launch.stmt
		ctx, withCancel := d.child(at.Pos())
		d.InsertBefore(at, "var "+ctx+" "+d.Qualified(at.Pos(), "context", "Context")+"\n"+ctx+", "+cancel+" = "+withCancel)
	}
	return ok
}

// withCleanup serves a start whose test or spec ends before any Stop.
func (d derivation) withCleanup() bool {
	statement, ok := d.cleanup(d.launch, d.runs)
	if ok {
		d.declare(d.launch.stmt, statement)
	}
	return ok
}

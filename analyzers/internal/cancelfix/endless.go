package cancelfix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/naming"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/rewrite"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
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

func stepAt(run *teardown.Run, call *flow.Node) *teardown.Trace {
	return run.Start.Find(func(n *flow.Node) bool { return n == call })
}

// reuse passes a context that teardown already cancels, or removes the local that hides it.
func (e *editor) reuse(call *flow.Node, runs []*teardown.Run) bool {
	arg := naming.ContextArgument(e.pass, e.g.Syntax(call))
	holders := e.story.Alternatives(runs[0], stepAt(runs[0], call))
	for _, run := range runs[1:] {
		others := e.story.Alternatives(run, stepAt(run, call))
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
		if name, ok := naming.At(e.pass, e.g, holder, arg.Pos()); ok && flow.KindOf(name.Var.Type()) == flow.Context && Pass(e.pass, e.Fix, arg, name) {
			return true
		}
	}
	return false
}

// Pass puts a context or stop channel in the place of an argument, and removes the local that
// this leaves unused. It makes no edit if it returns false.
func Pass(pass *analysis.Pass, fix *rewrite.Fix, arg ast.Expr, name naming.Name) bool {
	e := &editor{Fix: fix, pass: pass}
	text := name.Text
	switch wantsChannel, isContext := !e.isContext(arg), flow.KindOf(name.Var.Type()) == flow.Context; {
	case wantsChannel && isContext:
		text += ".Done()"
	case !wantsChannel && !isContext:
		return false
	}
	if !e.dropUnused(arg) {
		return false
	}
	e.Replace(arg, text)
	return true
}

// DropUnused removes the definitions of the locals that only an expression uses. It makes no edit
// and returns false unless all can go.
func DropUnused(pass *analysis.Pass, fix *rewrite.Fix, gone ast.Expr) bool {
	return (&editor{Fix: fix, pass: pass}).dropUnused(gone)
}

func (e *editor) dropUnused(gone ast.Expr) bool {
	if e.HasComments(gone) {
		return false
	}
	var definitions []ast.Stmt
	for n := range ast.Preorder(gone) {
		id, _ := n.(*ast.Ident)
		v, _ := e.pass.TypesInfo.Uses[id].(*types.Var)
		if v == nil || v.Kind() != types.LocalVar || rewrite.UsedElsewhere(e.pass, v, source.FileAt(e.pass, v.Pos()), gone) {
			continue
		}
		definition, value := naming.Definition(e.pass, v)
		if definition == nil || !e.isPlainRoot(value) {
			return false
		}
		definitions = append(definitions, definition)
	}
	for _, definition := range definitions {
		e.Delete(definition)
	}
	return true
}

func (e *editor) role(value ast.Expr) kube.Role {
	if call, ok := ast.Unparen(value).(*ast.CallExpr); ok {
		if callee := typeutil.Callee(e.pass.TypesInfo, call); callee != nil {
			return kube.RoleOf(callee)
		}
	}
	return kube.NoRole
}

// isPlainRoot reports whether an expression makes an endless context or channel from nothing.
func (e *editor) isPlainRoot(value ast.Expr) bool {
	call, isCall := ast.Unparen(value).(*ast.CallExpr)
	if !isCall {
		return naming.Denotes(e.pass, value) == nil && !e.isContext(value)
	}
	role := e.role(value)
	return types.ExprString(call.Fun) == "make" || len(call.Args) == 0 && (role == kube.RootContext || role == kube.SignalContext)
}

func (e *editor) isContext(value ast.Expr) bool {
	t := e.pass.TypesInfo.TypeOf(value)
	_, isChannel := t.Underlying().(*types.Chan)
	return !isChannel && t != types.Typ[types.UntypedNil]
}

// contextOf returns the context in ctx.Done(), or else the argument itself.
func (e *editor) contextOf(arg ast.Expr) ast.Expr {
	if call, ok := ast.Unparen(arg).(*ast.CallExpr); ok && e.role(arg) == kube.DoneChannel {
		if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
			return selector.X
		}
	}
	return arg
}

// A derivation gives a start a cancellable child of its context.
type derivation struct {
	*editor
	runs   []*teardown.Run
	launch anchor
	arg    ast.Expr // the context, or a channel that gives way to one
}

// derive starts a call's runs on a new context that is cancelled before each Stop.
func (e *editor) derive(call *flow.Node) bool {
	runs := e.story.Through(call)
	launch, ok := e.anchorAt(stepAt(runs[0], call), launches)
	d := derivation{e, runs, launch, e.contextOf(naming.ContextArgument(e.pass, e.g.Syntax(call)))}
	if !ok || !d.canMove(launch.stmt.Pos()) {
		return false
	}
	stop, single := d.onlyStop()
	return single && (d.beside(stop) || d.shared(stop)) || d.withCleanup()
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
	if naming.SameAt(d.pass, d.arg, at) {
		return d.arg
	}
	if _, value := naming.Definition(d.pass, naming.Denotes(d.pass, d.arg)); value != nil && d.isPlainRoot(value) && naming.SameAt(d.pass, value, at) &&
		!rewrite.UsedElsewhere(d.pass, naming.Denotes(d.pass, d.arg), source.FileAt(d.pass, at), d.arg) {
		return value
	}
	return nil
}

// canMove reports whether the context can be had at an earlier position.
func (d derivation) canMove(at token.Pos) bool {
	if !d.isContext(d.arg) {
		v := naming.Denotes(d.pass, d.arg)
		definition, value := naming.Definition(d.pass, v)
		return d.runs[0].Endless && (v == nil || v.Kind() != types.LocalVar || definition != nil && d.isPlainRoot(value))
	}
	parent := d.parent(at)
	if parent == nil || at == d.launch.stmt.Pos() {
		return parent != nil
	}
	for n := range ast.Preorder(parent) {
		switch n := n.(type) {
		case *ast.CallExpr:
			if d.role(n) == kube.NoRole {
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
	word := strings.ToLower(subject(d.runs[0]))
	name = d.FreshName(at, d.ranked(d.runs[0], true, []string{"ctx", word + "Ctx"})...)
	parent, use := "", name
	if d.isContext(d.arg) {
		parent = d.Text(d.parent(at))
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
	cancel := d.FreshName(before.Pos(), d.ranked(d.runs[0], true, []string{"cancel", "stop" + subject(d.runs[0])})...)
	lines := ctx + ", " + cancel + " := " + withCancel
	if also != nil {
		lines += "\n" + also(cancel)
	}
	d.InsertBefore(before, lines)
	return cancel
}

// beside serves a start and a Stop in one function.
func (d derivation) beside(stop anchor) bool {
	at, fn := d.meet(d.launch, stop), d.launch.Node.Func()
	if !at.local || !fn.Encloses(stop.Node.Func()) || !d.launch.SameCall(stop.Trace, fn) {
		return false
	}
	if !d.canMove(at.before.Pos()) {
		return d.besideLaunch(stop)
	}
	cancel := d.declare(at.before, nil)
	d.runAhead(stop, cancel+"()", cancel)
	return true
}

// besideLaunch serves a context that is made only after Stop was deferred or registered.
func (d derivation) besideLaunch(stop anchor) bool {
	delayed, ok := d.anchorAt(stop.Find(func(n *flow.Node) bool { return n.Func() == d.launch.Node.Func() }), nowhere)
	if !ok || !delayed.isDelayed() || delayed.Node.ID > d.launch.Node.ID {
		return false
	}
	d.declare(d.launch.stmt, func(cancel string) string { return d.delay(delayed, cancel) })
	return true
}

// shared serves set-up and teardown that are apart, and that take turns.
func (d derivation) shared(stop anchor) bool {
	met := map[*teardown.Stop]bool{}
	for _, run := range d.runs {
		if met[run.Stops[0]] || d.launch.Node.Block.InLoop {
			return false
		}
		met[run.Stops[0]] = true
	}
	cancel, ok := d.sharedCancel(d.launch, stop, d.runs[0], "cancel", "stop"+subject(d.runs[0]))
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

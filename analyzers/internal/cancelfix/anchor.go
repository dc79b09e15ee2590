package cancelfix

import (
	"go/ast"
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/harmless"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/testexec"
)

// An anchor is a statement of the fix's file, beside which another can go, and the step that runs in it.
type anchor struct {
	*testexec.Trace
	stmt ast.Stmt
	path []ast.Node     // from stmt outward
	of   *testexec.Stop // the Stop that it leads to, if that is what it is for
}

// anchorAt returns the statement of a step, or of the call that wraps the step's literal and has
// an effect that outOf accepts, such as a retry or the start of a goroutine.
func (e *editor) anchorAt(at *testexec.Trace, outOf func(*mir.Node) bool) (anchor, bool) {
	if at == nil || e.g.Syntax(at.Node) == nil {
		return anchor{}, false
	}
	for up := at.Up; up != nil && outOf(up.Node) && e.g.Here(up.Node) && source.Contains(e.g.Syntax(up.Node), e.g.Syntax(at.Node)); up = at.Up {
		at = up
	}
	path := source.Path(e.pass, e.g.Syntax(at.Node))
	stmt, _ := source.Statement(path)
	if stmt == nil || !e.Covers(stmt) {
		return anchor{}, false
	}
	return anchor{Trace: at, stmt: stmt, path: path[slices.Index(path, ast.Node(stmt)):]}, true
}

func nowhere(*mir.Node) bool { return false }

func launches(n *mir.Node) bool { return n.Op == mir.Go || n.Does(model.CallAsync) }

func retries(n *mir.Node) bool { return n.Does(model.CallAgain) }

func registers(n *mir.Node) bool { return n.Does(model.AddCleanup) || n.Does(model.DeferCleanup) }

// stopAnchor returns where a cancel goes to run just ahead of a Stop, outside any retry. That is
// at site, or further in where a wrapper still needs the manager.
func (e *editor) stopAnchor(stop *testexec.Stop, site *testexec.Trace, run *testexec.Run) (anchor, bool) {
	for step := range stop.At.Steps() {
		if step == site {
			break
		}
		if registers(step.Node) || step.Node.Does(model.SpecHook) || step.Shares(run.Start) {
			return anchor{}, false // the call at site only arranges for the Stop, or starts the run too
		}
	}
	a, ok := e.anchorAt(site, retries)
	for ok && !e.meets(harmless.AfterLastRequest(e.g, e.timeline, stop, a.Trace)) {
		outer := a.Trace
		a, ok = e.anchorAt(stop.At.Below(outer), retries)
		ok = ok && a.Trace != outer
	}
	if a.of = stop; !ok || a.Node.Does(model.SpecHook) {
		return anchor{}, false
	}
	start := run.Start.In(a.Node.Func())
	for i, enclosing := range a.path {
		switch loop := enclosing.(type) {
		case *ast.FuncLit:
			return a, true
		case *ast.ForStmt, *ast.RangeStmt:
			if stmt, _ := source.Statement(a.path[i:]); !a.isDelayed() && (start == nil || !source.Contains(loop, e.g.Syntax(start.Node))) {
				return anchor{a.Trace, stmt, a.path[i:], stop}, true
			}
		}
	}
	return a, true
}

// callerOf returns the call of a function whose first act is the anchor's Stop.
func (e *editor) callerOf(a anchor) (anchor, bool) {
	_, body := source.Func(a.path)
	caller, ok := e.anchorAt(a.Up, nowhere)
	caller.of = a.of
	return caller, ok && body.List[0] == a.stmt && caller.Node.Op == mir.Call && !caller.Node.Effects.Meets(model.Lifecycle)
}

// leadsOnTo reports whether what is declared ahead of the anchor is in scope at a later one, in the same call.
func (a anchor) leadsOnTo(later anchor) bool {
	return a.Shares(later.Trace) && a.Node.Func() == later.Node.Func() && source.Contains(a.path[1], later.stmt)
}

// isPlainCall reports whether the anchor's statement is nothing but its call.
func (e *editor) isPlainCall(a anchor) bool {
	call, plain := a.stmt.(*ast.ExprStmt)
	return plain && call.X == e.g.Syntax(a.Node) && !a.Node.Does(model.AddCleanup, model.DeferCleanup)
}

// isBehind reports whether a statement runs further down in the block of an anchor.
func (e *editor) isBehind(stmt ast.Stmt, first anchor) bool {
	_, deferred := stmt.(*ast.DeferStmt)
	return slices.Contains(source.Statements(first.path[1]), stmt) && stmt.Pos() > first.stmt.Pos() && !first.isDelayed() && !deferred
}

// registration returns the call that makes a cleanup of the anchor's step, or nil.
func (a anchor) registration() *mir.Node {
	if a.Node.Op == mir.Closure && registers(a.Node.Users[0]) {
		return a.Node.Users[0]
	}
	if registers(a.Node) {
		return a.Node
	}
	return nil
}

// isDelayed reports whether the statement only arranges for its step to run later.
func (a anchor) isDelayed() bool { return a.Node.Op == mir.Defer || a.registration() != nil }

// runAhead makes a statement run just before the anchor's step. direct, if set, names a func()
// that does the same and already has its value there.
func (e *editor) runAhead(a anchor, statement, direct string) {
	switch {
	case !a.isDelayed():
		e.InsertBefore(a.stmt, statement)
	case direct != "":
		e.InsertAfter(a.stmt, e.delay(a, direct))
	default:
		e.InsertAfter(a.stmt, e.delay(a, "func() { "+statement+" }"))
	}
}

// delay returns the statement that defers or registers a func() in the way that the anchor does.
func (e *editor) delay(like anchor, fn string) string {
	if call := like.registration(); call != nil {
		return e.Text(e.g.Syntax(call).(*ast.CallExpr).Fun) + "(" + fn + ")"
	}
	return "defer " + fn + "()"
}

// A commonScope is where a declaration can go so that two statements see it.
type commonScope struct {
	before ast.Node // a statement, or a declaration of the file
	local  bool
}

func (e *editor) commonScopeOf(a, b anchor) commonScope {
	for i, n := range a.path[1:] {
		j := slices.Index(b.path, n)
		_, isFile := n.(*ast.File)
		if j < 1 || !isFile && source.Statements(n) == nil {
			continue
		}
		if _, isClause := a.path[i].(*ast.CaseClause); isClause {
			continue
		}
		first := a.path[i]
		if b.path[j-1].Pos() < first.Pos() {
			first = b.path[j-1]
		}
		return commonScope{first, !isFile}
	}
	return commonScope{}
}

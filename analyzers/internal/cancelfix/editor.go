// Package cancelfix writes the fixes that make a test cancel what it started before envtest stops.
package cancelfix

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/naming"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/rewrite"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/teardown"
)

// An editor builds one fix. Each of its ways to fix checks all that it needs before it edits.
type editor struct {
	*rewrite.Fix
	pass  *analysis.Pass
	g     *flow.Graph
	story *teardown.Story
}

func newEditor(pass *analysis.Pass, g *flow.Graph, finding ast.Node) *editor {
	return &editor{rewrite.New(pass, finding), pass, g, teardown.Of(pass, g)}
}

// An anchor is a statement of the fix's file, beside which another can go, and the step that runs in it.
type anchor struct {
	*teardown.Trace
	stmt ast.Stmt
	path []ast.Node // from stmt outward
}

// anchorAt returns the statement of a step, or of the call that wraps the step's literal and has
// one of the roles, such as a retry or the start of a goroutine.
func (e *editor) anchorAt(at *teardown.Trace, outOf func(*flow.Node) bool) (anchor, bool) {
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
	return anchor{at, stmt, path[slices.Index(path, ast.Node(stmt)):]}, true
}

func nowhere(*flow.Node) bool { return false }

func launches(n *flow.Node) bool { return n.Op == flow.Go || n.Role == kube.CallAsync }

func retries(n *flow.Node) bool { return n.Role == kube.CallAgain }

func registers(n *flow.Node) bool { return n.Role == kube.AddCleanup || n.Role == kube.DeferCleanup }

// stopAnchor returns where a cancel goes to run just ahead of a Stop, outside any retry.
func (e *editor) stopAnchor(stop *teardown.Stop, site *teardown.Trace, run *teardown.Run) (anchor, bool) {
	for step := range stop.At.Steps() {
		if step == site {
			break
		}
		if registers(step.Node) || step.Node.Role == kube.SpecHook || step.Shares(run.Start) {
			return anchor{}, false // the call at site only arranges for the Stop, or starts the run too
		}
	}
	a, ok := e.anchorAt(site, retries)
	if !ok || a.Node.Role == kube.SpecHook {
		return anchor{}, false
	}
	start := run.Start.Find(func(n *flow.Node) bool { return n.Func() == a.Node.Func() })
	for i, enclosing := range a.path {
		switch loop := enclosing.(type) {
		case *ast.FuncLit:
			return a, true
		case *ast.ForStmt, *ast.RangeStmt:
			if stmt, _ := source.Statement(a.path[i:]); !a.isDelayed() && (start == nil || !source.Contains(loop, e.g.Syntax(start.Node))) {
				return anchor{a.Trace, stmt, a.path[i:]}, true
			}
		}
	}
	return a, true
}

// registration returns the call that makes a cleanup of the anchor's step, or nil.
func (a anchor) registration() *flow.Node {
	if a.Node.Op == flow.Closure && registers(a.Node.Users[0]) {
		return a.Node.Users[0]
	}
	if registers(a.Node) {
		return a.Node
	}
	return nil
}

// isDelayed reports whether the statement only arranges for its step to run later.
func (a anchor) isDelayed() bool { return a.Node.Op == flow.Defer || a.registration() != nil }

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

// callOf returns the statement that ends a context or channel through a name.
func callOf(name naming.Name) (statement, direct string) {
	signature, isFunc := name.Var.Type().Underlying().(*types.Signature)
	switch {
	case !isFunc:
		return "close(" + name.Text + ")", ""
	case signature.Params().Len() > 0:
		return name.Text + "(nil)", ""
	}
	return name.Text + "()", name.Text
}

func guarded(name, statement string) string {
	return fmt.Sprintf("if %s != nil {\n\t%s\n}", name, statement)
}

// A meeting is where a declaration can go so that two statements see it.
type meeting struct {
	before ast.Node // a statement, or a declaration of the file
	local  bool
}

func (e *editor) meet(a, b anchor) meeting {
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
		return meeting{first, !isFile}
	}
	return meeting{}
}

// sharedCancel declares a variable that set-up assigns and teardown calls, and returns its name.
func (e *editor) sharedCancel(from, stop anchor, run *teardown.Run, wishes ...string) (string, bool) {
	at := e.meet(from, stop)
	common := from.Node.Func()
	for common != nil && !common.Encloses(stop.Node.Func()) {
		common = common.Parent
	}
	if at.before == nil || at.local && !from.SameCall(stop.Trace, common) || !at.local && isParallel(run.Scope) {
		return "", false
	}
	name := e.FreshName(at.before.Pos(), e.ranked(run, at.local, wishes)...)
	declaration := "var " + name + " " + e.Qualified(at.before.Pos(), "context", "CancelFunc")
	if !at.local {
		declaration += "\n"
	}
	e.InsertBefore(at.before, declaration)
	e.runAhead(stop, guarded(name, name+"()"), "")
	return name, true
}

func isParallel(scope *teardown.Scope) bool {
	return scope != nil && (scope.Parallel || isParallel(scope.Parent))
}

// ranked numbers the names of all but the first of the faulty starts that could share a scope,
// because their fixes are made apart and applied together.
func (e *editor) ranked(run *teardown.Run, local bool, names []string) []string {
	seen := map[string]bool{}
	for _, other := range e.story.Runs[:slices.Index(e.story.Runs, run)] {
		late := slices.ContainsFunc(other.Stops, func(s *teardown.Stop) bool { return slices.Contains(s.Late, other) })
		near := other.Scope.Inside(run.Scope) || run.Scope.Inside(other.Scope) || run.Scope.Ginkgo
		if (other.Endless || late) && (near || !local) {
			seen[route(other.Start)] = true
		}
	}
	if delete(seen, route(run.Start)); len(seen) == 0 {
		return names
	}
	numbered := make([]string, len(names))
	for i, name := range names {
		numbered[i] = name + strconv.Itoa(len(seen)+1)
	}
	return numbered
}

func route(t *teardown.Trace) (route string) {
	for step := range t.Steps() {
		route += fmt.Sprint(step.Node.Func().Name, step.Node.ID)
	}
	return route
}

// cleanup returns the statement that calls a func() when the scope of a run ends, if that is
// before each Stop that the run meets.
func (e *editor) cleanup(at anchor, runs []*teardown.Run) (func(fn string) string, bool) {
	scope := runs[0].Scope
	for _, run := range runs {
		once := run.Start.Find(func(n *flow.Node) bool { return n.Role == kube.CallOnce })
		unjudged := len(run.Stops) == 0 && slices.ContainsFunc(run.Envs, func(env *teardown.Env) bool { return env.Reached })
		if once != nil || unjudged || run.Scope.Ginkgo != scope.Ginkgo ||
			slices.ContainsFunc(run.Stops, func(stop *teardown.Stop) bool { return !followsCleanups(stop, run) }) {
			return nil, false
		}
	}
	register, ok := Registrar(e.pass, e.Fix, at.stmt.Pos(), scope)
	if scope.Parent == nil && at.Up == nil {
		return func(fn string) string { return "defer " + fn + "()" }, true
	}
	return func(fn string) string { return register + "(" + fn + ")" }, ok
}

// followsCleanups reports whether a Stop comes after a cleanup that is registered when the run starts.
func followsCleanups(stop *teardown.Stop, run *teardown.Run) bool {
	if stop.Scope != run.Scope {
		return run.Scope.Inside(stop.Scope)
	}
	return stop.RegisteredBefore(run)
}

// Package cancelfix writes the fixes that make a test cancel what it started before envtest stops.
package cancelfix

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/model"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/testexec"
)

// An editor builds one fix. Each of its ways to fix checks all that it needs before it edits.
type editor struct {
	*edit.Fix
	pass     *analysis.Pass
	g        *callgraph.Graph
	timeline *testexec.Timeline
}

func newEditor(pass *analysis.Pass, g *callgraph.Graph, finding ast.Node) *editor {
	return &editor{edit.New(pass, finding), pass, g, testexec.Of(pass, g)}
}

// callOf returns the statement that ends a context or channel through a name.
func callOf(name edit.Name) (statement, direct string) {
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

// sharedCancel declares a variable that set-up assigns and teardown calls, and returns its name.
func (e *editor) sharedCancel(from, stop anchor, run *testexec.Run, wishes ...string) (string, bool) {
	at := e.commonScopeOf(from, stop)
	common := from.Node.Func()
	for common != nil && !common.Encloses(stop.Node.Func()) {
		common = common.Parent
	}
	if at.before == nil || at.local && !from.SameCall(stop.Trace, common) || !at.local && (isParallel(run.Scope) || !e.g.Closed()) {
		return "", false
	}
	name := e.FreshName(at.before.Pos(), e.numbered(run, at.local && !run.Scope.Ginkgo, wishes)...)
	declaration := "var " + name + " " + e.Qualified(at.before.Pos(), "context", "CancelFunc")
	if !at.local {
		declaration += "\n"
	}
	e.InsertBefore(at.before, declaration)
	e.runAhead(stop, guarded(name, name+"()"), "")
	return name, true
}

func isParallel(scope *testexec.Scope) bool {
	return scope != nil && (scope.Parallel || isParallel(scope.Parent))
}

// numbered numbers the names of all but the first of the faulty starts that could share a scope,
// because their fixes are made apart and applied together.
func (e *editor) numbered(run *testexec.Run, local bool, names []string) []string {
	seen := map[string]bool{}
	for _, other := range e.timeline.Runs[:slices.Index(e.timeline.Runs, run)] {
		near := other.Scope.Inside(run.Scope) || run.Scope.Inside(other.Scope)
		if isFaulty(other) && (near || !local) {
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

func isFaulty(run *testexec.Run) bool {
	return run.Endless || slices.ContainsFunc(run.Stops, func(s *testexec.Stop) bool { return slices.Contains(s.Late, run) })
}

func route(t *testexec.Trace) (route string) {
	for step := range t.Steps() {
		route += fmt.Sprint(step.Node.Func().Name, step.Node.ID)
	}
	return route
}

// cleanup returns the statement that calls a func() when the scope of a run ends, if that is
// before each Stop that the run meets.
func (e *editor) cleanup(at anchor, runs []*testexec.Run) (func(fn string) string, bool) {
	scope := runs[0].Scope
	for _, run := range runs {
		once := run.Start.CallWith(model.CallOnce)
		unjudged := len(run.Stops) == 0 && slices.ContainsFunc(run.Envs, func(env *testexec.Env) bool { return env.Reached })
		if once != nil || unjudged || run.Scope.Ginkgo != scope.Ginkgo ||
			slices.ContainsFunc(run.Stops, func(stop *testexec.Stop) bool { return !followsCleanups(stop, run) }) {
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
func followsCleanups(stop *testexec.Stop, run *testexec.Run) bool {
	if stop.Scope != run.Scope {
		return run.Scope.Inside(stop.Scope)
	}
	return stop.RegisteredBefore(run)
}

// Package cancelfix writes the fixes that make a test cancel what it started before envtest stops.
package cancelfix

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/edit"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/harmless"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/testexec"
)

// An editor builds one fix. Each of its ways to fix checks all that it needs before it edits.
type editor struct {
	*edit.Fix
	pass     *analysis.Pass
	g        *callgraph.Graph
	timeline *testexec.Timeline
	why      edit.Reason // the first objection to a way that was tried
}

// meets reports whether none of a way's conditions objects.
func (e *editor) meets(conditions ...edit.Reason) bool {
	objection := cmp.Or(conditions...)
	e.why = cmp.Or(e.why, objection)
	return objection == ""
}

// withhold gives up, for the first objection if there was one.
func (e *editor) withhold(otherwise edit.Reason) edit.Result {
	return edit.Withhold(cmp.Or(e.why, otherwise))
}

func newEditor(pass *analysis.Pass, g *callgraph.Graph, finding ast.Node) *editor {
	return &editor{Fix: edit.New(pass, finding), pass: pass, g: g, timeline: testexec.Of(pass, g)}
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

// sharedVariable returns where a variable can be declared that set-up assigns and teardown reads.
func (e *editor) sharedVariable(from, stop anchor, run *testexec.Run) (commonScope, bool) {
	at := e.commonScopeOf(from, stop)
	common := from.Node.Func()
	for common != nil && !common.Encloses(stop.Node.Func()) {
		common = common.Parent
	}
	switch {
	case at.before == nil || at.local && !from.SameCall(stop.Trace, common):
		return at, false
	case !at.local && !e.g.Closed():
		return at, e.meets("a package variable would be shared by all who import this harness")
	case isParallel(run.Scope) && (!at.local || common != from.Node.Func()):
		return at, e.meets("parallel tests would share one variable")
	}
	return at, e.meets(harmless.StoppedEachTurn(e.pass, e.g, from.Trace, stop.Trace))
}

// declareAt declares a variable.
func (e *editor) declareAt(at commonScope, name, typ string) {
	declaration := "var " + name + " " + typ
	if !at.local {
		declaration += "\n"
	}
	e.InsertBefore(at.before, declaration)
}

// sharedCancel declares a variable that set-up assigns and teardown calls, and returns its name:
//
//	var cancel context.CancelFunc
//	…
//	if cancel != nil { cancel() }
//	env.Stop()
func (e *editor) sharedCancel(from, stop anchor, run *testexec.Run, wishes ...string) (string, bool) {
	at, ok := e.sharedVariable(from, stop, run)
	isEarlier := func(other *testexec.Stop) bool { return stop.of.Follows(other, run) }
	if !ok || !e.meets(harmless.NoEarlierTeardown(e.timeline, stop.of, stop.Trace, isEarlier)) {
		return "", false
	}
	name := e.FreshName(at.before.Pos(), e.numbered(run, at.local && !run.Scope.Ginkgo, wishes)...)
	e.declareAt(at, name, e.Qualified(at.before.Pos(), "context", "CancelFunc"))
	e.runAhead(stop, harmless.UnderNilChecks(name+" != nil", name+"()"), "")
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
		unordered := len(run.Stops) == 0 && slices.ContainsFunc(run.Envs, func(env *testexec.Env) bool { return env.Reached })
		if !e.meets(harmless.NotInSharedSetUp(e.pass, e.g, run.Start, run.Scope)) || unordered || run.Scope.Ginkgo != scope.Ginkgo ||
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

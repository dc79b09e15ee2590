// Package teardown tells in what order a package's tests start managers, cancel them and stop envtest.
//
// It rehearses the test binary on the flow graph: initializers, TestMain, tests and Ginkgo's nodes,
// with their defers and cleanups in the order that Go and Ginkgo run them. It follows the path on
// which no call fails, takes both sides of any other branch, and counts what may be cancelled as
// cancelled.
package teardown

import (
	"fmt"
	"iter"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/flow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/kube"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/source"
)

// Analyzer yields a story for each unit. Ask for it with Of.
var Analyzer = &analysis.Analyzer{
	Name:       "shutdownlintteardown",
	Doc:        "model the order of set-up and teardown in tests",
	Requires:   []*analysis.Analyzer{flow.Analyzer},
	FactTypes:  []analysis.Fact{new(settled)},
	ResultType: reflect.TypeFor[map[*flow.Unit]*Story](),
	Run:        run,
}

// Of returns the story of a graph's unit. The pass's analyzer must require Analyzer.
func Of(pass *analysis.Pass, g *flow.Graph) *Story {
	return pass.ResultOf[Analyzer].(map[*flow.Unit]*Story)[g.Unit]
}

// A Story is what a rehearsal saw, in order.
type Story struct {
	Runs  []*Run
	Stops []*Stop
	Envs  []*Env

	lifetimes []*Lifetime // the contexts whose cancel is kept, and the tests' own
}

// A Trace is a node under way, and the calls that led to it. What was deferred or registered is
// led to by its registration.
type Trace struct {
	Node  *flow.Node
	Up    *Trace
	frame *frame
}

// Within returns the innermost step of the trace that is in the unit, or nil.
func (t *Trace) Within(u *flow.Unit) *Trace {
	return t.Find(func(n *flow.Node) bool { return n.Unit() == u })
}

// Steps yields the trace and those that led to it.
func (t *Trace) Steps() iter.Seq[*Trace] {
	return func(yield func(*Trace) bool) {
		for step := t; step != nil; step = step.Up {
			if !yield(step) {
				return
			}
		}
	}
}

// Find returns the innermost step whose node is wanted, or nil.
func (t *Trace) Find(wanted func(*flow.Node) bool) *Trace {
	for t != nil && !wanted(t.Node) {
		t = t.Up
	}
	return t
}

// Shares reports whether a step of other runs in the very call of a function that t runs in.
func (t *Trace) Shares(other *Trace) bool {
	for ; other != nil; other = other.Up {
		if other.frame == t.frame {
			return true
		}
	}
	return false
}

// A Run is one start of a manager, cache or informer.
type Run struct {
	Start   *Trace
	Manager bool
	Endless bool
	Envs    []*Env  // those that it talks to
	Stops   []*Stop // those that meet it
	Scope   *Scope
	Async   bool // it runs in a goroutine, or starts its own

	id       int
	contexts value
	state    *state
	phase    int
	signals  bool // its goroutine tells when it has ended
	awaited  bool
}

// A Stop is one call of an environment's Stop.
type Stop struct {
	At        *Trace
	Env       *Env
	Scope     *Scope
	Late      []*Run // still running, although they could have been cancelled
	Unawaited []*Run // managers that were cancelled, with no wait for their end

	state   *state
	phase   int
	cleanup int // the id of the cleanup that it runs in
}

// An Env is one environment that was started.
type Env struct {
	Start    *Trace
	Scope    *Scope
	Stops    []*Stop // those that surely run, and not in a goroutine
	Existing bool    // UseExistingCluster may be set
	Reached  bool    // some Stop may run
	Leaks    bool    // no Stop can run
	// Skipped is the exit, or the start that never returns, that keeps a Stop from running.
	Skipped *Trace
	// WouldHang means that the skipped Stop, or a cleanup registered right after Start, would meet
	// a manager or informer that was cancelled too late.
	WouldHang bool

	object  *thing
	unsure  bool
	running int // the cell that lists its runs
}

// A Scope is a test, a Ginkgo spec, container or suite, or the whole binary: what cleanups belong to.
type Scope struct {
	Parent   *Scope
	Ginkgo   bool
	Suite    bool // nothing but the end of the process follows it
	Parallel bool

	cleanups int // the cell that lists them
	running  int // the id of the one under way
	context  *thing
	handed   value // functions that unseen code may call at any time
}

// Inside reports whether s ends no later than outer.
func (s *Scope) Inside(outer *Scope) bool {
	for s != nil && s != outer {
		s = s.Parent
	}
	return s != nil
}

// settled lists the Stop and Start calls that a package, or one that it imports, has already
// found at fault, so that its importers do not report them again.
type settled struct{ Calls []string }

func (*settled) AFact() {}

func key(t *Trace) string {
	return fmt.Sprintf("%s#%d", t.Node.Func().Name, t.Node.ID)
}

func run(pass *analysis.Pass) (any, error) {
	stories := map[*flow.Unit]*Story{}
	if !source.IsOwn(pass) {
		return stories, nil
	}
	var known []string
	for _, pkg := range pass.Pkg.Imports() {
		var fact settled
		pass.ImportPackageFact(pkg, &fact)
		known = append(known, fact.Calls...)
	}
	for _, g := range flow.Of(pass).Graphs() {
		story := &Story{}
		if g.Mentions(kube.StartEnvtest) || g.Unit.Test && g.Mentions(kube.RunManager) {
			story = rehearse(g)
		}
		known = append(known, story.settle(known)...)
		stories[g.Unit] = story
	}
	if slices.Sort(known); len(known) > 0 {
		pass.ExportPackageFact(&settled{slices.Compact(known)})
	}
	return stories, nil
}

// settle drops the faults that are known, and returns the new ones.
func (s *Story) settle(known []string) (faults []string) {
	fresh := func(fault string) bool {
		if slices.Contains(known, fault) {
			return false
		}
		faults = append(faults, fault)
		return true
	}
	for _, stop := range s.Stops {
		if len(stop.Late) > 0 && !fresh("late "+key(stop.At)) {
			stop.Late = nil
		}
		if len(stop.Unawaited) > 0 && !fresh("unawaited "+key(stop.At)) {
			stop.Unawaited = nil
		}
	}
	for _, env := range s.Envs {
		env.Leaks = env.Leaks && fresh("leak "+key(env.Start))
	}
	return faults
}

package testexec

import (
	"slices"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
)

// A Timeline is what an execution saw, in order.
type Timeline struct {
	Runs  []*Run
	Stops []*Stop
	Envs  []*Env

	lifetimes []*Lifetime         // the contexts whose cancel is kept, and the tests' own
	skipped   map[*mir.Func][]int // when each function outside the slice was called
	abandoned []*mir.Func         // the tests that reached maxCalls
	pending   map[*mir.Node]bool  // the function values that pending specs were given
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

	met     []*Run
	id      int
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
	Kept     bool    // it, or a config or client of it, is stored where it outlives its scope
	Leaks    bool    // no Stop can run
	// Skipped is the exit, or the start that never returns, that keeps a Stop from running.
	Skipped *Trace
	// Guarded is a Stop of it under a condition that is false after a normal run.
	Guarded *mir.Node
	// WouldHang means that the skipped Stop, or a cleanup registered right after Start, would meet
	// a manager or informer that was cancelled too late.
	WouldHang bool

	structs    value
	hangs      bool
	inVariable bool   // the environment itself is kept so
	unknown    string // why there is no verdict on it
	escapes    string // how code out of view may stop it
	running    int    // the cell that lists its runs
}

// A Scope is a test, a Ginkgo spec, container or suite, or the whole binary: what cleanups belong to.
type Scope struct {
	Parent   *Scope
	Ginkgo   bool
	Suite    bool // nothing but the end of the process follows it
	Parallel bool
	Ordered  bool // it is a spec that others follow in an ordered container

	cleanups  int // the cell that lists them
	running   int // the id of the one under way
	closedAt  int
	context   *object
	callbacks value // functions that unseen code may call at any time
}

// Inside reports whether s ends no later than outer.
func (s *Scope) Inside(outer *Scope) bool {
	for s != nil && s != outer {
		s = s.Parent
	}
	return s != nil
}

// Lifetimes returns the contexts and channels whose end would end the run, nearest first.
func (r *Run) Lifetimes() []*Lifetime {
	all, _ := ancestry(r.contexts)
	return all
}

// Precedes reports whether the environment starts before a lifetime does, so that a failed set-up
// can reach Stop without it.
func (e *Env) Precedes(l *Lifetime) bool { return e.running < l.cell }

// Hangs reports whether a Stop of the environment meets a run that nothing has cancelled.
func (e *Env) Hangs() bool { return e.hangs && !e.Existing }

// RegisteredBefore reports whether the Stop is in a cleanup that was registered before the run started.
func (s *Stop) RegisteredBefore(r *Run) bool { return s.cleanup != 0 && s.cleanup < r.id }

// HoldsUpStop reports whether a Stop waits for the run to end.
func (r *Run) HoldsUpStop() bool {
	return slices.ContainsFunc(r.Envs, func(env *Env) bool { return env.Skipped == r.Start && !env.Reached })
}

// EndsBefore reports whether a run is cancelled already when a step of a Stop is reached,
// and not only inside that step.
func (r *Run) EndsBefore(at *Trace) bool {
	return !slices.ContainsFunc(r.Lifetimes(), func(l *Lifetime) bool {
		return slices.ContainsFunc(l.Cancels, func(cancel *Trace) bool { return cancel.At(at.Node) != nil })
	})
}

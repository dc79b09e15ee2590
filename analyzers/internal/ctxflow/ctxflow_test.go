package ctxflow_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers/internal/callgraph"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/ctxflow"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/enginetest"
	"github.com/shutdownlint/shutdownlint/analyzers/internal/mir"
)

func TestWhatCanEnd(t *testing.T) {
	enginetest.Expect(t, `package lib
import ("context"; "time")
func use(context.Context) {}
func limited() (context.Context, context.CancelFunc) { return context.WithTimeout(context.TODO(), time.Hour) }
func Run(given context.Context) context.CancelFunc {
	use(context.WithValue(context.Background(), 1, 2)) // => endless detached
	use(context.WithoutCancel(given))                  // => endless detached
	use(given)                                         // =>
	discarded, _ := context.WithCancel(context.TODO())
	use(discarded) // => endless detached
	bounded, release := limited()
	defer release()
	use(bounded) // => detached deadline
	kept, cancel := context.WithCancel(context.TODO())
	use(kept) // =>
	return cancel
}`, func(g *callgraph.Graph, call *mir.Node) string {
		var answers []string
		if ctxflow.IsEndless(g, call.Args[0]) {
			answers = append(answers, "endless")
		}
		if len(ctxflow.Detached(g, g.Target(call))) > 0 {
			answers = append(answers, "detached")
		}
		if ctxflow.HasDeadline(g, call.Args[0]) {
			answers = append(answers, "deadline")
		}
		return strings.Join(answers, " ")
	})
}

func TestEachCallerIsJudgedOnItsOwn(t *testing.T) {
	enginetest.Expect(t, `package lib
import "context"
func use(context.Context) {}
func serve(ctx context.Context) {
	use(ctx) // => serve(context.TODO())
}
func Run(ctx context.Context) { serve(ctx); serve(context.TODO()) }`, func(g *callgraph.Graph, call *mir.Node) string {
		var calls []*mir.Node
		for _, endless := range ctxflow.Endless(g, g.Target(call)) {
			calls = append(calls, endless.Call)
		}
		return enginetest.Describe(g, calls...)
	})
}

func TestJoins(t *testing.T) {
	enginetest.Expect(t, `package lib
import "sync"
type T struct{ workers sync.WaitGroup }
func work() {}
func (t *T) worker() { defer t.workers.Done(); work() }
func (t *T) Stop() { t.workers.Wait() }
func (t *T) Run() {
	var first, second sync.WaitGroup
	first.Go(work) // => first.Wait()
	go work()      // =>
	go t.worker()  // => t.workers.Wait()
	done, ready := make(chan struct{}), make(chan struct{})
	go func() { work(); close(done) }()  // => <-done
	go func() { close(ready); work() }() // =>
	<-ready
	<-done
	first.Wait()
	second.Wait()
}`, func(g *callgraph.Graph, spawn *mir.Node) string {
		return enginetest.Describe(g, ctxflow.Joins(g, spawn)...)
	})
}

func TestWaits(t *testing.T) {
	enginetest.Expect(t, `package lib
import ("context"; "sync"; "time")
type object struct{}
func (*object) GetObjectKind() {}
type T struct{}
func stopping(ctx context.Context) bool { return ctx.Err() != nil }
func pause() {
	time.Sleep(time.Millisecond) // => true
}
func (T) ReconcileKind(ctx context.Context, _ *object, ready func() bool) error {
	time.Sleep(time.Second)      // => true
	time.Sleep(time.Millisecond) // => false
	for !ready() {
		pause()
	}
	for !ready() && !stopping(ctx) {
		time.Sleep(time.Millisecond) // => false
	}
	for i, d := 0, time.Millisecond; i < 9; i, d = i+1, d*2 {
		time.Sleep(d) // => false
	}
	for i, d := 0, time.Millisecond; i < 11; i, d = i+1, d*2 {
		time.Sleep(d) // => true
	}
	for attempt := 1; attempt <= 3; attempt++ {
		time.Sleep(time.Duration(attempt) * 100 * time.Millisecond) // => false
	}
	for attempt := range 30 {
		time.Sleep(time.Duration(attempt+1) * 100 * time.Millisecond) // => true
	}
	var group sync.WaitGroup
	group.Go(func() {
		time.Sleep(time.Minute) // => true
	})
	go func() {
		time.Sleep(time.Minute) // => false
	}()
	group.Wait()
	return nil
}
func Tool() {
	time.Sleep(time.Minute) // => false
}`, func(g *callgraph.Graph, call *mir.Node) string {
		return fmt.Sprint(slices.ContainsFunc(ctxflow.Waits(g), func(wait ctxflow.Wait) bool { return wait.Call == call }))
	})
}

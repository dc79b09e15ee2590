// Package care holds queues for which a ShutDown deferred at the top of Run would do harm.
package care

import (
	"context"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/workqueue"
)

type queue = workqueue.TypedInterface[string]

func drain(q queue) {
	for {
		if _, closed := q.Get(); closed {
			return
		}
	}
}

// Guarded ignores a second Run, which must leave the first one's queue alone.
type Guarded struct {
	queue   queue
	running atomic.Bool
}

func NewGuarded() *Guarded { return &Guarded{queue: workqueue.NewTyped[string]()} } // want `never shut down`

func (g *Guarded) Run(ctx context.Context) {
	if g.running.Swap(true) {
		return
	}
	for range 2 {
		go drain(g.queue)
	}
	<-ctx.Done()
}

// Optional may have no queue.
type Optional struct{ audit, trace queue }

func NewOptional(on bool) *Optional {
	o := &Optional{}
	if on {
		o.audit = workqueue.NewTyped[string]() // want `never shut down`
		o.trace = workqueue.NewTyped[string]() // want `never shut down`
	}
	return o
}

func (o *Optional) Run(ctx context.Context) {
	go func() {
		if o.trace != nil {
			drain(o.trace)
		}
	}()
	if o.audit != nil {
		go drain(o.audit)
	}
	<-ctx.Done()
}

// Ready returns when its worker has begun.
type Ready struct {
	queue queue
	ready chan struct{}
}

func NewReady() *Ready { return &Ready{workqueue.NewTyped[string](), make(chan struct{})} } // want `never shut down` nofix:"when to stop"

func (r *Ready) Start() {
	go func() {
		close(r.ready)
		drain(r.queue)
	}()
	<-r.ready
}

// Warm waits for a deadline of its own.
func Warm(ctx context.Context) {
	keys := workqueue.NewTyped[string]() // want `never shut down`
	go wait.Until(func() { drain(keys) }, time.Second, ctx.Done())
	warm, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	<-warm.Done()
}

// Either blocks only if asked to.
func Either(ctx context.Context, block bool) {
	keys := workqueue.NewTyped[string]() // want `never shut down`
	go wait.Until(func() { drain(keys) }, time.Second, ctx.Done())
	if block {
		<-ctx.Done()
	}
}

// Ticks leaves its loop only when told to stop.
func Ticks(ctx context.Context, tick <-chan time.Time) {
	keys := workqueue.NewTyped[string]() // want `never shut down`
	go drain(keys)
	for {
		select {
		case <-ctx.Done():
			return
		case <-tick:
			keys.Add("resync")
		}
	}
}

// Terms runs anew in each term of office.
type Terms struct{ queue queue }

func (t *Terms) run(ctx context.Context) {
	go drain(t.queue)
	<-ctx.Done()
}

func Lead(ctx context.Context, lost <-chan bool) {
	t := &Terms{workqueue.NewTyped[string]()} // want `never shut down` nofix:"run again"
	for ctx.Err() == nil {
		term, end := context.WithCancel(ctx)
		go t.run(term)
		<-lost
		end()
	}
}

// Twice is run for a trial, and then for good.
type Twice struct{ queue queue }

func (t *Twice) run(ctx context.Context) {
	go drain(t.queue)
	<-ctx.Done()
}

func Trial(trial, ctx context.Context) {
	t := &Twice{workqueue.NewTyped[string]()} // want `never shut down` nofix:"run again"
	t.run(trial)
	t.run(ctx)
}

// Boosted has extra workers for a while.
type Boosted struct{ queue queue }

func NewBoosted() *Boosted { return &Boosted{workqueue.NewTyped[string]()} } // want `never shut down` nofix:"other workers"

func (b *Boosted) Boost(ctx context.Context) {
	go drain(b.queue)
	<-ctx.Done()
}

func (b *Boosted) Run(ctx context.Context) {
	go drain(b.queue)
	<-ctx.Done()
}

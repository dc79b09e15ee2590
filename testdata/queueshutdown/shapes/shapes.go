// Package shapes holds queues that nothing shuts down.
package shapes

import (
	"context"
	"log"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/workqueue"
)

type queue = workqueue.TypedRateLimitingInterface[string]

func newQueue() queue {
	return workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())
}

func next(q queue) bool {
	key, closed := q.Get()
	q.Done(key)
	return !closed
}

func drain(q queue) {
	for next(q) {
	}
}

// Three has queues from one helper, and each counts on its own.
type Three struct{ pods, nodes, jobs queue }

func NewThree() *Three {
	return &Three{
		pods:  newQueue(),
		nodes: newQueue(), // want `never shut down`
		jobs:  newQueue(), // want `never shut down`
	}
}

func (t *Three) Run(ctx context.Context) {
	defer t.pods.ShutDown()
	// One worker each.
	go drain(t.pods)
	go drain(t.nodes)
	go drain(t.jobs)
	<-ctx.Done()
}

// Classic starts its workers in a helper, on a stop channel.
type Classic struct{ queue workqueue.Interface }

func NewClassic() *Classic {
	c := new(Classic)
	c.queue = workqueue.New() // want `never shut down`
	return c
}

func (c *Classic) Run(workers int, stop <-chan struct{}) {
	log.Print("starting")
	for range workers {
		go wait.Until(c.work, time.Second, stop)
	}
	<-stop
}

func (c *Classic) work() {
	for {
		if _, closed := c.queue.Get(); closed {
			return
		}
	}
}

// Joined waits for its worker, so a deferred call would never run.
type Joined[T comparable] struct{ items *workqueue.Typed[T] }

func NewJoined[T comparable]() *Joined[T] {
	return &Joined[T]{workqueue.NewTyped[T]()} // want `never shut down`
}

func (j *Joined[T]) Run(ctx context.Context) {
	var workers sync.WaitGroup
	workers.Go(func() {
		for closed := false; !closed; {
			_, closed = j.items.Get()
		}
	})
	<-ctx.Done()
	workers.Wait()
}

// Blocking is its own worker.
type Blocking struct{ queue queue }

func NewBlocking() *Blocking { return &Blocking{newQueue()} } // want `never shut down`

func (b *Blocking) Run(stop <-chan struct{}) {
	wait.Until(func() { drain(b.queue) }, time.Second, stop)
}

// Lazy makes its queue in Run.
type Lazy struct{ queue queue }

func (l *Lazy) prepare() { l.queue = newQueue() } // want `never shut down`

func (l *Lazy) Run(ctx context.Context) {
	l.prepare()
	go drain(l.queue)
	<-ctx.Done()
}

func Local(ctx context.Context) {
	keys := workqueue.NewTypedDelayingQueue[string]() // want `never shut down`
	get := keys.Get
	go func() {
		for {
			log.Print(get())
		}
	}()
	<-ctx.Done()
}

var pending = newQueue() // want `never shut down`

func Global(ctx context.Context) {
	go drain(pending)
	<-ctx.Done()
}

// Detached has nothing that tells it to stop, so there is no fix.
type Detached struct{ queue queue }

func NewDetached() *Detached { return &Detached{newQueue()} } // want `never shut down`

func (d *Detached) Start() { go drain(d.queue) }

type source interface{ Get() (string, bool) }

// Narrow cannot name ShutDown, so there is no fix.
type Narrow struct{ keys source }

func NewNarrow() *Narrow { return &Narrow{workqueue.NewTyped[string]()} } // want `never shut down`

func (n *Narrow) Run(ctx context.Context) {
	go wait.UntilWithContext(ctx, func(context.Context) { n.keys.Get() }, 0)
	<-ctx.Done()
}

func Passed(ctx context.Context) { serve(ctx, newQueue()) } // want `never shut down`

func serve(ctx context.Context, keys queue) {
	go drain(keys)
	<-ctx.Done()
}

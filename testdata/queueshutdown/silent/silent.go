// Package silent holds queues that are shut down, may be, or need not be.
package silent

import (
	"context"
	"log"

	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type queue = workqueue.TypedInterface[string]

func drain(q queue) {
	for {
		if _, closed := q.Get(); closed {
			return
		}
	}
}

func MethodValue(ctx context.Context) {
	q := workqueue.NewTyped[string]()
	context.AfterFunc(ctx, q.ShutDown)
	drain(q)
}

type Stoppable struct{ queue queue }

func NewStoppable() *Stoppable { return &Stoppable{workqueue.NewTyped[string]()} }
func (s *Stoppable) Start()    { go drain(s.queue) }
func (s *Stoppable) Stop()     { closeAll(s.queue) }

func closeAll(q interface{ ShutDownWithDrain() }) { q.ShutDownWithDrain() }

type Exported struct{ Queue queue }

func NewExported() *Exported { return &Exported{workqueue.NewTyped[string]()} }
func (e *Exported) Start()   { go drain(e.Queue) }

func Returned() queue {
	q := workqueue.NewTyped[string]()
	go drain(q)
	return q
}

func Listed(all *[]queue) {
	q := workqueue.NewTyped[string]()
	*all = append(*all, q)
	go drain(q)
}

func Handed(register func(queue)) {
	q := workqueue.NewTyped[string]()
	register(q)
	go drain(q)
}

func Wrapped(ctx context.Context) {
	inner := workqueue.NewTyped[string]()
	outer := workqueue.NewTypedDelayingQueueWithConfig(workqueue.TypedDelayingQueueConfig[string]{Queue: inner})
	defer outer.ShutDown()
	go drain(inner)
	<-ctx.Done()
}

type embedding struct{ queue }

func Embedded(register func(interface{ ShutDown() })) {
	e := &embedding{workqueue.NewTyped[string]()}
	register(e)
	go drain(e.queue)
}

func Batch(keys []string) {
	q := workqueue.NewTyped[string]()
	for _, key := range keys {
		q.Add(key)
	}
	for q.Len() > 0 {
		log.Print(q.Get())
	}
}

func OneItem() {
	q := workqueue.NewTyped[string]()
	q.Add("one")
	log.Print(q.Get())
}

func ForTheRuntime() controller.Options {
	type request = reconcile.Request
	return controller.Options{
		NewQueue: func(_ string, limiter workqueue.TypedRateLimiter[request]) workqueue.TypedRateLimitingInterface[request] {
			return workqueue.NewTypedRateLimitingQueue(limiter)
		},
	}
}

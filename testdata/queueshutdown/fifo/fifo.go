// The queues of package cache.
package fifo

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"
)

func handle(any, bool) error { return nil }

type Controller struct{ deltas, closed cache.Queue }

func New() *Controller {
	return &Controller{
		deltas: cache.NewDeltaFIFOWithOptions(cache.DeltaFIFOOptions{}), // want "this FIFO is never closed"
		closed: cache.NewFIFO(cache.MetaNamespaceKeyFunc),
	}
}

func (c *Controller) Run(ctx context.Context) {
	defer c.closed.Close()
	go wait.Until(func() { _, _ = c.deltas.Pop(handle) }, time.Second, ctx.Done())
	go wait.Until(func() { _, _ = c.closed.Pop(handle) }, time.Second, ctx.Done())
	<-ctx.Done()
}

func Popped(ctx context.Context) {
	pending := cache.NewFIFO(cache.MetaNamespaceKeyFunc) // want "this FIFO is never closed"
	go func() {
		for ctx.Err() == nil {
			_, _ = pending.Pop(handle)
		}
	}()
	<-ctx.Done()
}

func NoWorker(obj any) error { return cache.NewFIFO(cache.MetaNamespaceKeyFunc).Add(obj) }

func ClosedLater(ctx context.Context) {
	pending := cache.NewFIFO(cache.MetaNamespaceKeyFunc)
	context.AfterFunc(ctx, pending.Close)
	for {
		if _, err := pending.Pop(handle); err != nil {
			return
		}
	}
}

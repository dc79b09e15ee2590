// Run blocks until its context ends and has no other way out: deferring ShutDown is plainly right.
package labels

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/workqueue"
)

type Controller struct {
	queue workqueue.TypedInterface[string]
	apply func(key string)
}

func New(apply func(key string)) *Controller {
	return &Controller{queue: workqueue.NewTyped[string](), apply: apply} // want "."
}

func (c *Controller) Enqueue(key string) { c.queue.Add(key) }

func (c *Controller) Run(ctx context.Context) {
	go wait.UntilWithContext(ctx, c.work, time.Second)
	<-ctx.Done()
}

func (c *Controller) work(context.Context) {
	for {
		key, quit := c.queue.Get()
		if quit {
			return
		}
		c.apply(key)
		c.queue.Done(key)
	}
}

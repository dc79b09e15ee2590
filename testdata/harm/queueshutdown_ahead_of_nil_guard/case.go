// A disabled controller is a nil pointer whose Run returns at once: a defer ahead of that guard dereferences it.
package mirror

import (
	"context"

	"k8s.io/client-go/util/workqueue"
)

type Controller struct {
	queue workqueue.TypedInterface[string]
	copy  func(key string)
}

// New returns nil where mirroring is switched off.
func New(copy func(key string)) *Controller {
	if copy == nil {
		return nil
	}
	return &Controller{queue: workqueue.NewTyped[string](), copy: copy} // want "never shut down"
}

func (c *Controller) Run(ctx context.Context) {
	if c == nil {
		return
	}
	go c.work()
	<-ctx.Done()
}

func (c *Controller) work() {
	for {
		key, quit := c.queue.Get()
		if quit {
			return
		}
		c.copy(key)
		c.queue.Done(key)
	}
}

// Start waits only until the cache is warm and leaves the workers running: a defer there closes the queue on them.
package notifier

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/workqueue"
)

type Notifier struct {
	queue workqueue.TypedInterface[string]
	send  func(key string)
}

func New(send func(key string)) *Notifier {
	return &Notifier{queue: workqueue.NewTyped[string](), send: send} // want "never shut down"
}

func (n *Notifier) Enqueue(key string) { n.queue.Add(key) }

// Start returns once warm is closed. The workers go on.
func (n *Notifier) Start(ctx context.Context, warm <-chan struct{}) error {
	go wait.UntilWithContext(ctx, n.work, time.Second)
	select {
	case <-warm:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (n *Notifier) work(context.Context) {
	for {
		key, quit := n.queue.Get()
		if quit {
			return
		}
		n.send(key)
		n.queue.Done(key)
	}
}

// Stop channels that are declared and never made.
package watch

import (
	"context"

	"k8s.io/client-go/tools/cache"
)

type Watcher struct {
	stop     chan struct{}
	informer cache.SharedIndexInformer
}

func (w *Watcher) Run(ctx context.Context) {
	w.informer.Run(w.stop) // want "this informer"
}

func Captured(ctx context.Context, informer cache.SharedIndexInformer) {
	var stop <-chan struct{}
	go func() {
		informer.Run(stop) // want "this informer"
	}()
}

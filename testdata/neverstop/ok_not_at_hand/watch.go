// Nothing here has a context that its work could run on.
package watch

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/informers"
)

func Plain(factory informers.SharedInformerFactory) { factory.Start(wait.NeverStop) }

func SyncDeadline(factory informers.SharedInformerFactory) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	factory.Start(wait.NeverStop)
	factory.WaitForCacheSync(ctx.Done())
}

func WhenReady(ready <-chan struct{}, started chan struct{}, factory informers.SharedInformerFactory) {
	<-ready
	factory.Start(wait.NeverStop)
	close(started)
}

func OwnChannel(ctx context.Context, factory informers.SharedInformerFactory) {
	stop := make(chan struct{})
	defer close(stop)
	factory.Start(stop)
	<-ctx.Done()
}

func Drain(ctx context.Context, flush func(context.Context)) {
	<-ctx.Done()
	go wait.UntilWithContext(context.WithoutCancel(ctx), flush, time.Second)
}

func Await(ctx context.Context) {
	for range ctx.Done() {
	}
}

// Things that run for ever although a context or stop channel is at hand.
package watch

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	crcache "sigs.k8s.io/controller-runtime/pkg/cache"
)

type Controller struct {
	queue    workqueue.TypedInterface[string]
	informer cache.SharedIndexInformer
}

func (c *Controller) work() {}

func (c *Controller) Run(stop <-chan struct{}) {
	defer c.queue.ShutDown()
	go c.work()
	<-stop
}

func Serve(ctx context.Context, c *Controller) {
	go c.Run(wait.NeverStop)                     // want "this controller"
	go c.informer.Run(nil)                       // want "this informer"
	go c.informer.RunWithContext(context.TODO()) // want "this informer"
	go wait.Forever(c.work, time.Second)         // want "this loop"
	<-ctx.Done()
}

func OnChannel(stop <-chan struct{}, factory informers.SharedInformerFactory) {
	never := make(chan struct{})
	factory.Start(never) // want "this informer"
}

func Unnamed(_ context.Context, informerCache crcache.Cache) error {
	return informerCache.Start(context.Background()) // want "this informer"
}

type Monitor struct{ ctx context.Context }

func NewMonitor(ctx context.Context) *Monitor { return &Monitor{ctx} }

func (m *Monitor) Watch(factory informers.SharedInformerFactory) {
	factory.Start(wait.NeverStop) // want "this informer"
}

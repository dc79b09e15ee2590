// Package untyped has a queue from before generics.
package untyped

import (
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/workqueue"
)

type Controller struct {
	queue workqueue.RateLimitingInterface
}

func New() *Controller {
	return &Controller{workqueue.NewNamedRateLimitingQueue(workqueue.DefaultControllerRateLimiter(), "pods")} // want `never shut down`
}

func (c *Controller) Run(stop chan struct{}) {
	go wait.Until(func() { c.queue.Get() }, time.Second, stop)
	<-stop
}

// Package controller has a queue that its caller makes and owns.
package controller

import (
	"context"
	"log"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/workqueue"
)

type Controller struct {
	queue workqueue.TypedInterface[string]
}

func New(queue workqueue.TypedInterface[string]) *Controller { return &Controller{queue} }

func (c *Controller) Run(ctx context.Context) { wait.Until(c.step, time.Second, ctx.Done()) }

func (c *Controller) step() {
	if key, quit := c.queue.Get(); !quit {
		defer c.queue.Done(key)
		log.Print(key)
	}
}

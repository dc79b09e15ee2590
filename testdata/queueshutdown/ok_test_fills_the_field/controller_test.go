package controller

import (
	"testing"

	"k8s.io/client-go/util/workqueue"
)

func TestOneStep(*testing.T) {
	c := &Controller{queue: workqueue.NewTyped[string]()}
	c.queue.Add("key")
	c.step()
}

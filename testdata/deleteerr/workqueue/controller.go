// Package workqueue is a plain client-go controller, whose handler is held in a field.
package workqueue

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/util/workqueue"
)

type Controller struct {
	clients  kubernetes.Interface
	dynamic  dynamic.Interface
	metadata metadata.Interface
	queue    workqueue.TypedRateLimitingInterface[string]
	handle   func(context.Context, string) error
}

func New() *Controller {
	c := &Controller{}
	c.handle = c.sync
	return c
}

func (c *Controller) Next(ctx context.Context) bool {
	key, closed := c.queue.Get()
	if closed {
		return false
	}
	defer c.queue.Done(key)
	if err := c.clients.CoreV1().Secrets("").Delete(ctx, key, metav1.DeleteOptions{}); err != nil { // want `is lost.*put the key back on the queue` nofix:"returns no error"
		utilruntime.HandleError(err)
		c.queue.Forget(key)
		return true
	}
	if err := c.handle(ctx, key); err != nil {
		c.queue.AddRateLimited(key)
	}
	return true
}

func (c *Controller) sync(ctx context.Context, key string) error {
	pods, widgets := c.clients.CoreV1().Pods(""), schema.GroupVersionResource{Resource: "widgets"}
	if err := pods.EvictV1(ctx, &policyv1.Eviction{}); err != nil { // want `is lost`
		utilruntime.HandleError(err)
	}
	_ = pods.DeleteCollection(ctx, metav1.DeleteOptions{}, metav1.ListOptions{}) // want `is lost`

	_ = c.dynamic.Resource(widgets).Delete(ctx, key, metav1.DeleteOptions{}) // want `is lost`

	_ = c.metadata.Resource(widgets).Delete(ctx, key, metav1.DeleteOptions{}) // want `is lost`

	return nil
}

func (c *Controller) Probe(ctx context.Context) error {
	c.queue.Get()
	pods := c.clients.CoreV1().Pods("")
	probe, err := pods.Create(ctx, &corev1.Pod{}, metav1.CreateOptions{})
	if err != nil {
		return err
	}
	_ = pods.Delete(ctx, probe.Name, metav1.DeleteOptions{})
	return nil
}

func work(ctx context.Context, queue workqueue.TypedInterface[string], handle func(context.Context, string)) {
	if key, closed := queue.Get(); !closed {
		handle(ctx, key)
	}
}

// One worker's removal of a finalizer does not follow from the other's delete.
func (c *Controller) Run(ctx context.Context, pod *corev1.Pod) {
	go work(ctx, c.queue, c.expire)
	go work(ctx, c.queue, func(context.Context, string) { pod.Finalizers = nil })
}

func (c *Controller) expire(ctx context.Context, key string) {
	_ = c.clients.CoreV1().Pods("").Delete(ctx, key, metav1.DeleteOptions{}) // want `nothing retries it`
}

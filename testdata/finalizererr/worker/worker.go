// The worker's closure puts the key back, and returns the error only to have it logged.
package worker

import (
	"context"
	"log"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/util/workqueue"
)

type Controller struct {
	kube  kubernetes.Interface
	queue workqueue.TypedRateLimitingInterface[*corev1.Node]
}

func (c *Controller) Next(ctx context.Context) {
	node, _ := c.queue.Get()
	err := func() error {
		defer c.queue.Done(node)
		if err := c.release(ctx, node); err != nil {
			c.queue.AddRateLimited(node)
			return err
		}
		return nil
	}()
	if err != nil {
		log.Print(err)
	}
}

func (c *Controller) release(ctx context.Context, node *corev1.Node) error {
	node.Finalizers = nil
	_, err := c.kube.CoreV1().Nodes().Update(ctx, node, metav1.UpdateOptions{})
	return err
}

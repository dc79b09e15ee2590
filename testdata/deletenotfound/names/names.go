// A wrapper in another package deletes by name.
package names

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/deletenotfound/names/store"
)

type Controller struct{ store.Store }

func (c *Controller) release(ctx context.Context, pod *corev1.Pod) error {
	pod.Finalizers = nil
	_, err := c.CoreV1().Pods(pod.Namespace).Update(ctx, pod, metav1.UpdateOptions{})
	return err
}

// The read ahead of the deletion branch tells nothing of the Secret.
func (c *Controller) Sync(ctx context.Context, pod *corev1.Pod) error {
	if leads, err := c.IsLeader(ctx); !leads {
		return err
	}
	if pod.DeletionTimestamp == nil {
		return nil
	}
	if err := c.DropSecret(ctx, pod.Name+"-token"); err != nil { // want "the delete in DropSecret" nofix:"another package"
		return err
	}
	return c.release(ctx, pod)
}

// The names are those of Secrets that were read.
func (c *Controller) Sweep(ctx context.Context, pod *corev1.Pod, secrets map[string]*corev1.Secret) error {
	for _, secret := range secrets {
		if err := c.DropSecret(ctx, secret.Name); err != nil {
			return err
		}
	}
	return c.release(ctx, pod)
}

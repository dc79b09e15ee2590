// Package children holds the helpers that its parent package calls.
package children

import (
	"context"
	"fmt"
	"log/slog"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

func Withdraw(ctx context.Context, c client.Client, pod *corev1.Pod) error {
	if err := c.Delete(ctx, pod); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("withdraw: %w", err)
	}
	return nil
}

// Flatten returns NotFound in a form that no fix could tell from other errors.
func Flatten(ctx context.Context, c client.Client, pod *corev1.Pod) error {
	if err := c.Delete(ctx, pod); err != nil {
		return fmt.Errorf("flatten: %v", err)
	}
	return nil
}

func Ensure(ctx context.Context, c client.Client, pod *corev1.Pod, wanted bool) error {
	if !wanted {
		return client.IgnoreNotFound(c.Delete(ctx, pod))
	}
	return c.Create(ctx, pod)
}

func MarkForDeletion(pod *corev1.Pod) { pod.Labels["unwanted"] = "true" }

func Sync(ctx context.Context, c client.Client, pod *corev1.Pod) error {
	if pod.Labels["unwanted"] != "" {
		return client.IgnoreNotFound(c.Delete(ctx, pod))
	}
	return c.Update(ctx, pod)
}

// Sweep is no reconciler code until an importer makes it so.
func Sweep(ctx context.Context, clients kubernetes.Interface) {
	Report(clients.CoreV1().Pods("").Delete(ctx, "stale", metav1.DeleteOptions{}))
}

func Report(err error) { slog.Error("failed", "err", err) }

func Release(obj client.Object) { controllerutil.RemoveFinalizer(obj, "example.com/cleanup") }

type Remover interface {
	Drop(ctx context.Context, pod *corev1.Pod) error
}

type remover struct{ client.Client }

func NewRemover(c client.Client) Remover { return remover{c} }

func (r remover) Drop(ctx context.Context, pod *corev1.Pod) error { return r.Delete(ctx, pod) }

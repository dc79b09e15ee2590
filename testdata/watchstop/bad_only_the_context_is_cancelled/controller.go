// The caller cancels the context, which closes the connection; without Stop a goroutine still leaks in each pass.
package volume

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
)

type Reconciler struct{ Kube kubernetes.Interface }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	return ctrl.Result{}, r.awaitBound(ctx, req.Namespace, req.Name)
}

func (r *Reconciler) awaitBound(ctx context.Context, namespace, name string) error {
	only := metav1.ListOptions{FieldSelector: "metadata.name=" + name}
	claims, err := r.Kube.CoreV1().PersistentVolumeClaims(namespace).Watch(ctx, only) // want "left without Stop"
	if err != nil {
		return err
	}
	for event := range claims.ResultChan() {
		if claim, ok := event.Object.(*corev1.PersistentVolumeClaim); ok && claim.Status.Phase == corev1.ClaimBound {
			return nil
		}
	}
	return errors.New("the claim is not bound yet")
}

package shapes

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func (r *Reconciler) ByName(ctx context.Context, parent *corev1.Pod) error {
	err := r.Clients.CoreV1().Secrets("").Delete(ctx, parent.Name, metav1.DeleteOptions{}) // want `NotFound`
	if err != nil {
		return err
	}
	if err := r.dropService(ctx, parent.Name); err != nil {
		return err
	}
	err = r.Clients.CoreV1().ConfigMaps("").Delete(ctx, parent.Name, metav1.DeleteOptions{}) // want `NotFound`
	if err == nil {
		err = r.release(ctx, parent)
	}
	return err
}

func (r *Reconciler) dropService(ctx context.Context, name string) error {
	return r.Clients.CoreV1().Services("").Delete(ctx, name, metav1.DeleteOptions{}) // want `NotFound`
}

func (r *Reconciler) WithElse(ctx context.Context, parent *corev1.Pod) error {
	if err := r.Clients.CoreV1().Secrets("").Delete(ctx, parent.Name, metav1.DeleteOptions{}); err != nil { // want `NotFound`
		return err
	} else {
		parent.Status.Message = "the secret is gone"
	}
	return r.release(ctx, parent)
}

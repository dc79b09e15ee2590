package shapes

import (
	"context"
	"maps"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func (r *Reconciler) Bare(ctx context.Context, pod *corev1.Pod) (ctrl.Result, error) {
	r.Delete(ctx, pod) // want `the error of this delete is lost, so a failure ends in success`
	return ctrl.Result{}, nil
}

func (r *Reconciler) Blank(ctx context.Context, pod *corev1.Pod) (count int, name string, err error) {
	if pod == nil {
		return 0, "", context.Canceled
	}
	// The pods are of no more use.
	_ = r.DeleteAllOf(ctx, pod) // want `is lost`
	return 1, pod.Name, nil
}

func (r *Reconciler) Filtered(ctx context.Context, pod *corev1.Pod) error {
	_ = client.IgnoreNotFound(r.Delete(ctx, pod)) // want `is lost`
	return nil
}

func (r *Reconciler) MethodValue(ctx context.Context, pod *corev1.Pod) error {
	drop := r.Delete
	_ = drop(ctx, pod) // want `is lost`
	return nil
}

func (r *Reconciler) Evict(ctx context.Context, pod *corev1.Pod) error {
	_ = r.SubResource("eviction").Create(ctx, pod, &policyv1.Eviction{}) // want `is lost`
	return nil
}

func Generic(ctx context.Context, c client.Writer) error {
	if _, err := generic(ctx, c, &corev1.Pod{}); err != nil {
		return err
	}
	return nil
}

func generic[T client.Object](ctx context.Context, c client.Writer, obj T) (T, error) {
	_ = c.Delete(ctx, obj) // want `is lost`
	return obj, nil
}

type narrow interface {
	Delete(ctx context.Context, obj client.Object, opts ...client.DeleteOption) error
}

func OwnInterface(ctx context.Context, c narrow, pod *corev1.Pod) error {
	_ = c.Delete(ctx, pod) // want `is lost`
	return nil
}

func (r *Reconciler) UnrelatedRequeue(ctx context.Context, pod *corev1.Pod, busy bool) (ctrl.Result, error) {
	_ = r.Delete(ctx, pod) // want `is lost`
	if busy {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}
	return ctrl.Result{}, nil
}

func (r *Reconciler) Iterator(ctx context.Context, pods map[string]*corev1.Pod) error {
	for pod := range maps.Values(pods) {
		_ = r.Delete(ctx, pod) // want `is lost`
	}
	return nil
}

func (r *Reconciler) Locked(ctx context.Context, pod *corev1.Pod) error {
	r.mu.Lock()
	_ = r.Delete(ctx, pod) // want `release what is held`
	r.mu.Unlock()
	return nil
}

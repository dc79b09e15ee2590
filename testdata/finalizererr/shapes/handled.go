package shapes

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/finalizererr/shapes/release"
)

func (r *Reconciler) IgnoresConflict(ctx context.Context, pod *corev1.Pod) error {
	controllerutil.RemoveFinalizer(pod, finalizer)
	if err := r.Update(ctx, pod); err != nil && !apierrors.IsNotFound(err) && !apierrors.IsConflict(err) {
		return err
	}
	return nil
}

func (r *Reconciler) Requeues(ctx context.Context, pod *corev1.Pod) (ctrl.Result, error) {
	controllerutil.RemoveFinalizer(pod, finalizer)
	if r.Update(ctx, pod) != nil {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, nil
}

func (r *Reconciler) Adds(ctx context.Context, pod *corev1.Pod) {
	pod.Finalizers = append(pod.Finalizers, finalizer)
	_ = r.Update(ctx, pod)
}

func (r *Reconciler) OtherWrites(ctx context.Context, pod, other *corev1.Pod) error {
	controllerutil.RemoveFinalizer(pod, finalizer)
	_ = release.Save(ctx, r, other)
	if err := r.Update(ctx, pod); err != nil {
		return err
	}
	_ = r.Update(ctx, pod)
	return nil
}

package shapes

import (
	"context"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

func (r *Reconciler) NoResult(ctx context.Context, pod *corev1.Pod) {
	if err := r.Delete(ctx, pod); err != nil { // want `the object leaks; pass it up` nofix:"returns no error"
		logError(ctx, err)
	}
}

func (r *Reconciler) between(ctx context.Context, pod *corev1.Pod) error {
	r.NoResult(ctx, pod)
	return nil
}

func (r *Reconciler) TwoCallsUp(ctx context.Context, parent, pod *corev1.Pod) error {
	if err := r.between(ctx, pod); err != nil {
		return err
	}
	controllerutil.RemoveFinalizer(parent, finalizer)
	return r.Update(ctx, parent)
}

func (r *Reconciler) ignoredByCaller(ctx context.Context, pod *corev1.Pod) error {
	_ = r.Delete(ctx, pod) // want `is lost` nofix:"a caller is not seen"
	return nil
}

func (r *Reconciler) CallerRequeues(ctx context.Context, pod *corev1.Pod) ctrl.Result {
	if pod.Spec.NodeName != "" {
		_ = r.ignoredByCaller(ctx, pod)
		return ctrl.Result{}
	}
	r.sweep(ctx, pod)
	return ctrl.Result{RequeueAfter: time.Minute}
}

func (r *Reconciler) sweep(ctx context.Context, pod *corev1.Pod) {
	_ = r.Delete(ctx, pod) // want `is lost`
}

func (r *Reconciler) Concurrent(ctx context.Context, pods []corev1.Pod) error {
	var group sync.WaitGroup
	for _, pod := range pods {
		group.Go(func() {
			_ = r.Delete(ctx, &pod) // want `is lost`
		})
	}
	group.Wait()
	return nil
}

// A fix would return the timeout that NotFound leads to.
func (r *Reconciler) PollRetriesNotFound(ctx context.Context, pod *corev1.Pod) error {
	_ = wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) {
		return r.Delete(ctx, pod) == nil, nil // want `is lost`
	})
	return nil
}

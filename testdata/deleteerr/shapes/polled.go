package shapes

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

func (r *Reconciler) DroppedInPoll(ctx context.Context, pod *corev1.Pod) error {
	return wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) {
		_ = r.Delete(ctx, pod) // want `is lost`
		return true, nil
	})
}

func (r *Reconciler) DroppedInRetry(ctx context.Context, pod *corev1.Pod) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := r.Delete(ctx, pod); err != nil { // want `is lost`
			logError(ctx, err)
		}
		return nil
	})
}

func (r *Reconciler) PollLogged(ctx context.Context, parent, pod *corev1.Pod) error {
	var last error
	pollErr := wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) {
		if last = r.Delete(ctx, pod); last != nil && !apierrors.IsNotFound(last) { // want `the object leaks`
			return false, nil
		}
		return true, nil
	})
	if pollErr != nil {
		logError(ctx, last)
		meta.SetStatusCondition(new([]metav1.Condition), metav1.Condition{Type: "Deleted"})
	}
	controllerutil.RemoveFinalizer(parent, finalizer)
	return nil
}

func (r *Reconciler) RetryDiscarded(ctx context.Context, pod *corev1.Pod) error {
	_ = retry.RetryOnConflict(retry.DefaultRetry, func() error {
		return r.Delete(ctx, pod) // want `is lost`
	})
	return nil
}

// Only a wait for the object to go would make up for the logged error.
func (r *Reconciler) LoggedThenRetry(ctx context.Context, parent, pod *corev1.Pod) error {
	if err := r.Delete(ctx, pod); err != nil { // want `is lost` nofix:"optional"
		logError(ctx, err)
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error { return r.Update(ctx, parent) })
}

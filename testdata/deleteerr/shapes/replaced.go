package shapes

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

func (r *Reconciler) OnlyNotFound(ctx context.Context, pod *corev1.Pod) error {
	if err := r.Delete(ctx, pod); apierrors.IsNotFound(err) { // want `is lost`
		slog.Info("gone already")
	}
	return nil
}

func (r *Reconciler) Overwritten(ctx context.Context, parent, pod *corev1.Pod) error {
	err := r.Delete(ctx, pod) // want `is lost` nofix:"optional"
	err = r.Update(ctx, parent)
	return err
}

func (r *Reconciler) OverwrittenByWait(ctx context.Context, pod *corev1.Pod) error {
	err := r.Delete(ctx, pod) // want `is lost`
	err = wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) {
		err = r.Get(ctx, client.ObjectKeyFromObject(pod), pod)
		return apierrors.IsNotFound(err), nil
	})
	return err
}

func (r *Reconciler) OverwrittenAtTimes(ctx context.Context, first, second *corev1.Pod) error {
	err := r.Delete(ctx, first) // want `is lost` nofix:"optional"
	if second != nil {
		err = r.Delete(ctx, second)
	}
	return err
}

func (r *Reconciler) OverwrittenByNextRound(ctx context.Context, pods []corev1.Pod) error {
	var err error
	for i := range pods {
		err = r.Delete(ctx, &pods[i]) // want `is lost`
	}
	return err
}

func (r *Reconciler) LoggedAndForgotten(ctx context.Context, pods []corev1.Pod) error {
	var err error
	for i := range pods {
		if err = r.Delete(ctx, &pods[i]); err != nil { // want `is lost`
			slog.Error("cannot delete a pod", "err", err)
		}
	}
	return err
}

func (r *Reconciler) Shadowed(ctx context.Context, pod *corev1.Pod) error {
	var err error
	if pod != nil {
		err := r.Delete(ctx, pod) // want `is lost`
		if err != nil {
			err = fmt.Errorf("delete the pod: %w", err)
		}
	}
	return err
}

func (r *Reconciler) OuterNil(ctx context.Context, pod *corev1.Pod) error {
	err := r.Get(ctx, client.ObjectKeyFromObject(pod), pod)
	if err != nil {
		return err
	}
	if deleteErr := r.Delete(ctx, pod); deleteErr != nil { // want `is lost`
		return err
	}
	return nil
}

func (r *Reconciler) ReturnedTooLate(ctx context.Context, parent, pod *corev1.Pod) error {
	deleteErr := r.Delete(ctx, pod) // want `the object leaks`
	controllerutil.RemoveFinalizer(parent, finalizer)
	if err := r.Update(ctx, parent); err != nil {
		return err
	}
	return deleteErr
}

func (r *Reconciler) ParentGone(ctx context.Context, parent, pod *corev1.Pod) error {
	err := r.Get(ctx, client.ObjectKeyFromObject(parent), parent)
	if apierrors.IsNotFound(err) {
		_ = r.Delete(ctx, pod) // want `is lost`
	}
	return client.IgnoreNotFound(err)
}

func (r *Reconciler) Replaced(ctx context.Context, pod *corev1.Pod) error {
	err := r.Create(ctx, pod)
	if apierrors.IsAlreadyExists(err) {
		_ = r.Delete(ctx, pod) // want `is lost`
		return nil
	}
	return err
}

package shapes

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

func (r *Reconciler) Logged(ctx context.Context, parent, pod *corev1.Pod) (ctrl.Result, error) {
	if err := r.Delete(ctx, pod); err != nil { // want `the finalizer is removed anyway, so the object leaks`
		ctrl.LoggerFrom(ctx).Error(err, "not deleted") // it is tried no more
	}
	controllerutil.RemoveFinalizer(parent, finalizer)
	return ctrl.Result{}, r.Update(ctx, parent)
}

func (r *Reconciler) LoggedByHelper(ctx context.Context, pod *corev1.Pod) (ctrl.Result, error) {
	err := r.Delete(ctx, pod) // want `is lost`
	if err != nil && !apierrors.IsNotFound(err) {
		logError(ctx, fmt.Errorf("delete %s: %w", pod.Name, err))
		return ctrl.Result{}, nil
	}
	return ctrl.Result{RequeueAfter: time.Hour}, nil
}

func (r *Reconciler) Event(ctx context.Context, pods []corev1.Pod) error {
	for _, pod := range pods {
		if err := r.Delete(ctx, &pod); err != nil { // want `is lost`
			r.Events.Event(&pod, corev1.EventTypeWarning, "NotDeleted", err.Error())
			continue
		}
		r.Events.Event(&pod, corev1.EventTypeNormal, "Deleted", "")
	}
	return nil
}

func (r *Reconciler) Nested(ctx context.Context, pod *corev1.Pod) error {
	if err := r.Delete(ctx, pod); err != nil { // want `is lost`
		if apierrors.IsNotFound(err) {
			slog.Info("gone already")
		} else {
			utilruntime.HandleError(err)
		}
	}
	return nil
}

func (r *Reconciler) WithElse(ctx context.Context, pod *corev1.Pod) error {
	if err := r.Delete(ctx, pod); err != nil { // want `is lost`
		logError(ctx, err)
	} else {
		slog.Info("deleted")
	}
	return nil
}

func (r *Reconciler) Switched(ctx context.Context, pod *corev1.Pod) (ctrl.Result, error) {
	switch err := r.Delete(ctx, pod); { // want `is lost`
	case err == nil, apierrors.IsNotFound(err):
	case apierrors.IsConflict(err):
		return ctrl.Result{RequeueAfter: time.Second}, nil
	default:
		logError(ctx, err)
	}
	return ctrl.Result{}, nil
}

func (r *Reconciler) Compared(ctx context.Context, pod *corev1.Pod) error {
	if r.Delete(ctx, pod) != nil { // want `is lost`
		slog.Warn("not deleted")
	}
	return nil
}

func (r *Reconciler) AlwaysLogged(ctx context.Context, pod *corev1.Pod) error {
	err := r.Delete(ctx, pod) // want `is lost`
	slog.Info("tried to delete", "err", err)
	return nil
}

func isGone(err error) bool { return strings.Contains(err.Error(), "not found") }

func (r *Reconciler) OwnPredicate(ctx context.Context, pod *corev1.Pod) error {
	if err := r.Delete(ctx, pod); err != nil && !isGone(err) { // want `is lost`
		logError(ctx, err)
	}
	return nil
}

func (r *Reconciler) Patched(ctx context.Context, parent, pod *corev1.Pod) (_ ctrl.Result, failure error) {
	defer func() { failure = errors.Join(failure, r.Update(ctx, parent)) }()
	if err := r.Delete(ctx, pod); client.IgnoreNotFound(err) != nil { // want `the object leaks`
		logError(ctx, err)
	}
	controllerutil.RemoveFinalizer(parent, finalizer)
	return
}

func (r *Reconciler) Counted(ctx context.Context, pods []corev1.Pod) error {
	all, err := r.counted(ctx, pods)
	if err != nil {
		return err
	}
	slog.Info("tried the pods", "all", all)
	return nil
}

func (r *Reconciler) counted(ctx context.Context, pods []corev1.Pod) (bool, error) {
	deleted := 0
	for i := range pods {
		if err := r.Delete(ctx, &pods[i]); err != nil { // want `is lost`
			logError(ctx, err)
			// Should this be retried?
		}
		deleted++
	}
	return deleted == len(pods), nil
}

func (r *Reconciler) SkipsRemoval(ctx context.Context, parent, pod *corev1.Pod) error {
	if err := r.Delete(ctx, pod); err != nil { // want `nothing retries it`
		if !apierrors.IsNotFound(err) {
			logError(ctx, err)
		}
		return nil
	}
	controllerutil.RemoveFinalizer(parent, finalizer)
	return r.Update(ctx, parent)
}

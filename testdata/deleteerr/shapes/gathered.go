package shapes

import (
	"context"
	"errors"
	"log/slog"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func (r *Reconciler) Joined(ctx context.Context, pods []corev1.Pod) error {
	var failures []error
	for i := range pods {
		if err := r.Delete(ctx, &pods[i]); err != nil { // want `is lost`
			failures = append(failures, err)
		}
	}
	if all := errors.Join(failures...); all != nil {
		logError(ctx, all)
	}
	return nil
}

func (r *Reconciler) Listed(ctx context.Context, pods []corev1.Pod) error {
	var failures []error
	for i := range pods {
		if err := r.Delete(ctx, &pods[i]); client.IgnoreNotFound(err) != nil { // want `is lost`
			failures = append(failures, err)
		}
	}
	if len(failures) > 0 {
		slog.Error("some pods remain", "errors", failures)
	}
	return nil
}

func (r *Reconciler) Retried(ctx context.Context, pod *corev1.Pod) error {
	var err error
	for range 3 {
		if err = r.Delete(ctx, pod); err == nil { // want `is lost`
			break
		}
	}
	if err != nil {
		logError(ctx, err)
	}
	return nil
}

func (r *Reconciler) JoinedAtOnce(ctx context.Context, pods []corev1.Pod) error {
	var all error
	for i := range pods {
		all = errors.Join(all, r.Delete(ctx, &pods[i])) // want `is lost`
	}
	slog.Info("tried all the pods", "err", all)
	return nil
}

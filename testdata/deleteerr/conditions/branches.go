package conditions

import (
	"context"
	"log/slog"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

func (r *Reconciler) VerboseInOneLine(ctx context.Context, pod *corev1.Pod) error {
	if err := r.Delete(ctx, pod); err != nil && r.Verbose { // want "is lost" nofix:"not of a shape"
		slog.Error("it remains", "err", err)
	}
	return nil
}

func (r *Reconciler) VerboseAround(ctx context.Context, pod *corev1.Pod) error {
	err := r.Delete(ctx, pod) // want "is lost"
	if r.Verbose {
		if err != nil {
			slog.Error("it remains", "err", err)
		}
	}
	return nil
}

func (r *Reconciler) VerboseWithin(ctx context.Context, pod *corev1.Pod) error {
	if err := r.Delete(ctx, pod); err != nil { // want "is lost"
		if r.Verbose {
			slog.Error("it remains", "err", err)
		}
	}
	return nil
}

func (r *Reconciler) QuietFirst(ctx context.Context, pod *corev1.Pod) error {
	err := r.Delete(ctx, pod) // want "is lost"
	if !r.Verbose {
		slog.Info("tried")
	} else if err != nil {
		slog.Error("it remains", "err", err)
	}
	return nil
}

func (r *Reconciler) QuietCase(ctx context.Context, pod *corev1.Pod) error {
	err := r.Delete(ctx, pod) // want "is lost"
	switch {
	case !r.Verbose:
	case err != nil:
		slog.Error("it remains", "err", err)
	}
	return nil
}

func (r *Reconciler) LeavesBetween(ctx context.Context, pod *corev1.Pod) error {
	err := r.Delete(ctx, pod) // want "is lost"
	if !r.Verbose {
		return nil
	}
	if err != nil {
		slog.Error("it remains", "err", err)
	}
	return nil
}

func (r *Reconciler) LeavesWithin(ctx context.Context, pod *corev1.Pod) error {
	if err := r.Delete(ctx, pod); err != nil { // want "is lost" nofix:"more than the error"
		if !r.Verbose {
			return nil
		}
		slog.Error("it remains", "err", err)
	}
	return nil
}

func (r *Reconciler) OneKindLeaves(ctx context.Context, pod *corev1.Pod) error {
	if err := r.Delete(ctx, pod); err != nil { // want "is lost"
		if apierrors.IsNotFound(err) {
			return nil
		}
		slog.Error("it remains", "err", err)
	}
	return nil
}

func (r *Reconciler) OneKindIsLogged(ctx context.Context, pod *corev1.Pod) error {
	if err := r.Delete(ctx, pod); err != nil && strings.Contains(err.Error(), "webhook") { // want "is lost" nofix:"not of a shape"
		slog.Error("it is protected", "err", err)
	}
	return nil
}

// NotFound must not begin to create the pod.
func (r *Reconciler) NotFoundStillLeaves(ctx context.Context, pod *corev1.Pod) error {
	if err := r.Delete(ctx, pod); err != nil { // want "is lost"
		slog.Error("it remains", "err", err)
		return nil
	}
	return r.Create(ctx, secret("receipt"))
}

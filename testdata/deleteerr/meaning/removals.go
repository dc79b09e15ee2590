package meaning

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

type Cloud interface {
	DeleteBucket(ctx context.Context) error
	DeleteKeys(ctx context.Context) ([]string, error)
}

// The names of these two say the opposite of what they do.
func add(list []string, name string) (kept []string) {
	for _, member := range list {
		if member != name {
			kept = append(kept, member)
		}
	}
	return kept
}

func without(list []string, name string) []string {
	if slices.Contains(list, name) {
		return list
	}
	return append(list, name)
}

func (r *Reconciler) Filtered(ctx context.Context, cloud Cloud, parent *corev1.Pod) error {
	_ = cloud.DeleteBucket(ctx) // want "the object leaks"
	parent.Finalizers = add(parent.Finalizers, finalizer)
	return r.Update(ctx, parent)
}

func (r *Reconciler) Extended(ctx context.Context, cloud Cloud, parent *corev1.Pod) error {
	_ = cloud.DeleteBucket(ctx)
	parent.Finalizers = without(parent.Finalizers, finalizer)
	return r.Update(ctx, parent)
}

func (r *Reconciler) DeletedByFunc(ctx context.Context, cloud Cloud, parent *corev1.Pod) error {
	_ = cloud.DeleteBucket(ctx) // want "the object leaks"
	parent.Finalizers = slices.DeleteFunc(parent.Finalizers, func(s string) bool { return s == finalizer })
	return r.Update(ctx, parent)
}

func (r *Reconciler) AddedAtTimes(ctx context.Context, cloud Cloud, parent *corev1.Pod) error {
	_ = cloud.DeleteBucket(ctx)
	names := parent.GetFinalizers()
	if len(names) == 0 {
		names = append(names, finalizer)
	}
	parent.SetFinalizers(names)
	return r.Update(ctx, parent)
}

func (r *Reconciler) AddedToNothing(ctx context.Context, cloud Cloud, parent *corev1.Pod) error {
	_ = cloud.DeleteBucket(ctx)
	var names []string
	if parent.Name != "" {
		names = append(names, finalizer)
	}
	parent.SetFinalizers(names)
	return r.Update(ctx, parent)
}

func (r *Reconciler) AddedToASet(ctx context.Context, cloud Cloud, parent *corev1.Pod) error {
	_ = cloud.DeleteBucket(ctx)
	parent.Finalizers = sets.List(sets.New(parent.Finalizers...).Insert(finalizer))
	return r.Update(ctx, parent)
}

func (r *Reconciler) AddUndone(ctx context.Context, cloud Cloud, parent *corev1.Pod) error {
	_ = cloud.DeleteBucket(ctx)
	controllerutil.AddFinalizer(parent, finalizer)
	if err := r.Update(ctx, parent); err != nil {
		controllerutil.RemoveFinalizer(parent, finalizer)
		return err
	}
	return r.Update(ctx, parent)
}

func (r *Reconciler) OfACopy(ctx context.Context, cloud Cloud, parent *corev1.Pod) error {
	_ = cloud.DeleteBucket(ctx)
	clone := parent.DeepCopy()
	clone.Finalizers = nil
	if err := r.Create(ctx, clone); err != nil {
		return err
	}
	return r.Update(ctx, parent)
}

func (r *Reconciler) OfAStoredCopy(ctx context.Context, cloud Cloud, parent *corev1.Pod) error {
	_ = cloud.DeleteBucket(ctx) // want "the object leaks"
	parent = parent.DeepCopy()
	parent.Finalizers = nil
	return r.Update(ctx, parent)
}

func removeLabel(pod *corev1.Pod) error {
	if pod.Labels == nil {
		return errors.New("it has no labels")
	}
	delete(pod.Labels, "ready")
	return nil
}

func (r *Reconciler) NoDeletes(ctx context.Context, cloud Cloud, parent *corev1.Pod) error {
	_ = removeLabel(parent)
	keys, _ := cloud.DeleteKeys(ctx)
	slog.Info("deleted", "keys", keys)
	return r.release(ctx, parent)
}

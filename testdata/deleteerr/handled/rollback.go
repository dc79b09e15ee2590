package handled

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
)

func (r *Reconciler) OnFailingPath(ctx context.Context, old, pod *corev1.Pod) error {
	err := r.Update(ctx, pod)
	if err != nil {
		_ = r.Delete(ctx, old)
	}
	return err
}

func (r *Reconciler) undo(ctx context.Context, pod *corev1.Pod) {
	if err := r.Delete(ctx, pod); err != nil {
		logError(ctx, err)
	}
}

func (r *Reconciler) ByHelper(ctx context.Context, old, pod *corev1.Pod) error {
	if err := r.Update(ctx, pod); err != nil {
		r.undo(ctx, old)
		return fmt.Errorf("update the pod: %w", err)
	}
	return nil
}

func (r *Reconciler) ByClosure(ctx context.Context, old, pod *corev1.Pod) error {
	cleanup := func() {}
	if old != nil {
		cleanup = func() { _ = r.Delete(ctx, old) }
	}
	if err := r.Update(ctx, pod); err != nil {
		cleanup()
		return err
	}
	return nil
}

func (r *Reconciler) DeferredOnError(ctx context.Context, old, pod *corev1.Pod) (err error) {
	defer func() {
		if err != nil {
			_ = r.Delete(ctx, old)
		}
	}()
	return r.Update(ctx, pod)
}

func (r *Reconciler) JustCreated(ctx context.Context, pod *corev1.Pod) {
	if err := r.Create(ctx, pod); err != nil {
		return
	}
	if len(pod.Spec.Containers) == 0 {
		_ = r.Delete(ctx, pod)
	}
}

func (r *Reconciler) Temporary(ctx context.Context) error {
	probe := &corev1.Pod{}
	if err := r.Create(ctx, probe); err != nil {
		return err
	}
	defer r.Delete(ctx, probe)
	return r.Update(ctx, probe)
}

package conditions

import (
	"context"
	"log/slog"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func (r *Reconciler) CreateBehind(ctx context.Context) error {
	_ = r.Delete(ctx, secret("old")) // want "do the remaining work" nofix:"may be optional"
	if err := r.Create(ctx, secret("new")); err != nil {
		return err
	}
	return nil
}

func (r *Reconciler) AheadOfBothBranches(ctx context.Context, parent *corev1.Pod) error {
	_ = r.Delete(ctx, secret("old")) // want "is lost" nofix:"may be optional"
	if !parent.DeletionTimestamp.IsZero() {
		return r.release(ctx, parent)
	}
	return r.Update(ctx, secret("new"))
}

func (r *Reconciler) Recreated(ctx context.Context, key *corev1.Secret) error {
	_ = r.Delete(ctx, key) // want "; return it unless"
	key.ResourceVersion = ""
	return r.Create(ctx, key)
}

func (r *Reconciler) TwoDeletes(ctx context.Context) (ctrl.Result, error) {
	_ = r.Delete(ctx, secret("first")) // want "is lost"

	_ = r.Delete(ctx, secret("second")) // want "is lost"
	return ctrl.Result{}, nil
}

func (r *Reconciler) TwoLoops(ctx context.Context, parent *corev1.Pod, pods []corev1.Pod, keys []corev1.Secret) error {
	for i := range pods {
		if err := r.Delete(ctx, &pods[i]); err != nil { // want "go on with the loop"
			slog.Error("a pod remains", "err", err)
		}
	}
	for i := range keys {
		if err := r.Delete(ctx, &keys[i]); client.IgnoreNotFound(err) != nil { // want "go on with the loop"
			slog.Error("a key remains", "err", err)
			continue
		}
		slog.Info("deleted a key")
	}
	return r.release(ctx, parent)
}

func (r *Reconciler) LoopUnderLock(ctx context.Context, spaces [][]corev1.Pod) error {
	r.mu.Lock()
spaces:
	for _, pods := range spaces {
		for i := range pods {
			if r.Delete(ctx, &pods[i]) != nil { // want "go on with the loop"
				continue spaces
			}
		}
	}
	r.mu.Unlock()
	return nil
}

func (r *Reconciler) LoopLeavesEarly(ctx context.Context, pods []corev1.Pod) error {
	for i := range pods {
		if pods[i].Name == "last" {
			return nil
		}
		_ = r.Delete(ctx, &pods[i]) // want "is lost" nofix:"more than the error"
	}
	return nil
}

func (r *Reconciler) EndlessLoop(ctx context.Context) error {
	for name := range r.names {
		_ = r.Delete(ctx, secret(name)) // want "is lost" nofix:"."
	}
	return nil
}

func (r *Reconciler) one(ctx context.Context, pod *corev1.Pod) error {
	_ = r.Delete(ctx, pod) // want "is lost" nofix:"end the loop"
	return nil
}

func (r *Reconciler) CallerLoops(ctx context.Context, pods []corev1.Pod) error {
	for i := range pods {
		if err := r.one(ctx, &pods[i]); err != nil {
			return err
		}
	}
	return nil
}

package handled

import (
	"context"
	"errors"
	"log/slog"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

func (r *Reconciler) AlwaysRequeues(ctx context.Context, pod *corev1.Pod) (ctrl.Result, error) {
	_ = r.Delete(ctx, pod)
	return ctrl.Result{RequeueAfter: r.Interval}, nil
}

func soon() (ctrl.Result, error) { return ctrl.Result{RequeueAfter: time.Second}, nil }

func (r *Reconciler) RequeuesByHelper(ctx context.Context, pod *corev1.Pod) (ctrl.Result, error) {
	_ = r.Delete(ctx, pod)
	return soon()
}

func (r *Reconciler) ResultVariable(ctx context.Context, pod *corev1.Pod) (ctrl.Result, error) {
	var result ctrl.Result
	if err := r.Delete(ctx, pod); err != nil {
		result.RequeueAfter = time.Second
	}
	return result, nil
}

func (r *Reconciler) RequeuesAfterAnyDelete(ctx context.Context, pods []corev1.Pod) (ctrl.Result, error) {
	again := false
	for i := range pods {
		_ = r.Delete(ctx, &pods[i])
		again = true
	}
	if again {
		return soon()
	}
	return ctrl.Result{}, nil
}

func (r *Reconciler) SameCondition(ctx context.Context, pod *corev1.Pod) (ctrl.Result, error) {
	stale := pod.Labels["stale"] != ""
	if stale {
		_ = r.Delete(ctx, pod)
	}
	slog.Info("looked at the pod")
	if stale {
		return soon()
	}
	return ctrl.Result{}, nil
}

func (r *Reconciler) Flag(ctx context.Context, pods []corev1.Pod) (failed bool) {
	for i := range pods {
		if err := r.Delete(ctx, &pods[i]); err != nil && !apierrors.IsNotFound(err) {
			logError(ctx, err)
			failed = true
		}
	}
	return
}

func (r *Reconciler) FlagOfSuccess(ctx context.Context, pod *corev1.Pod) (done bool) {
	defer func() { slog.Info("tried") }()
	if r.Delete(ctx, pod) == nil {
		done = true
	}
	return done
}

func (r *Reconciler) Count(ctx context.Context, pods []corev1.Pod) bool {
	deleted := 0
	for i := range pods {
		if err := r.Delete(ctx, &pods[i]); err != nil {
			continue
		}
		deleted++
	}
	return deleted == len(pods)
}

type verdict int

const (
	proceed verdict = iota
	again
)

func (r *Reconciler) OwnResult(ctx context.Context, pod *corev1.Pod) verdict {
	if err := r.Delete(ctx, pod); err != nil {
		return again
	}
	return proceed
}

func (r *Reconciler) Queued(ctx context.Context, pod *corev1.Pod) {
	if r.Delete(ctx, pod) != nil {
		r.Queue.AddRateLimited(pod.Name)
	}
}

func (r *Reconciler) Registered(ctx context.Context, parent, pod *corev1.Pod) error {
	if r.Delete(ctx, pod) != nil {
		r.Orphans.Remember(pod.Name)
	}
	controllerutil.RemoveFinalizer(parent, finalizer)
	return r.Update(ctx, parent)
}

func (r *Reconciler) keep(name string, err error) { r.failed[name] = err }

func (r *Reconciler) Kept(ctx context.Context, pod *corev1.Pod) { r.keep(pod.Name, r.Delete(ctx, pod)) }

func (r *Reconciler) Sent(ctx context.Context, pod *corev1.Pod) { r.errs <- r.Delete(ctx, pod) }

func (r *Reconciler) InStatus(ctx context.Context, parent, pod *corev1.Pod) error {
	if err := r.Delete(ctx, pod); err != nil {
		parent.Status.Message = err.Error()
	}
	return r.Status().Update(ctx, parent)
}

func (r *Reconciler) stop(ctx context.Context, pod *corev1.Pod) (*ctrl.Result, error) {
	if err := r.Delete(ctx, pod); err != nil {
		return &ctrl.Result{}, err
	}
	return nil, nil
}

func (r *Reconciler) ToldByOtherResult(ctx context.Context, pod *corev1.Pod) (ctrl.Result, error) {
	if result, err := r.stop(ctx, pod); result != nil {
		return *result, err
	}
	return ctrl.Result{}, nil
}

func (r *Reconciler) KeepsItsFinalizer(ctx context.Context, parent, pod *corev1.Pod) error {
	var kept []string
	for _, name := range parent.Finalizers {
		if name != finalizer || r.Delete(ctx, pod) != nil {
			kept = append(kept, name)
		}
	}
	parent.SetFinalizers(kept)
	return r.Update(ctx, parent)
}

func (r *Reconciler) converge(ctx context.Context, old, pod *corev1.Pod) error {
	return errors.Join(r.Create(ctx, pod), r.Delete(ctx, old))
}

// The helper is a whole reconcile, and no delete.
func (r *Reconciler) Refresh(ctx context.Context, old, pod *corev1.Pod) {
	_ = r.converge(ctx, old, pod)
}

func (r *Reconciler) collect(ctx context.Context) { _ = r.DeleteAllOf(ctx, &corev1.Pod{}) }

func (r *Reconciler) Periodic(ctx context.Context) {
	ticker := time.NewTicker(r.Interval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			r.collect(ctx)
		}
	}
}

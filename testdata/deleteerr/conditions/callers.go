package conditions

import (
	"context"
	"fmt"
	"log/slog"
	"os"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func (r *Reconciler) fromRunnable(ctx context.Context) error {
	_ = r.Delete(ctx, secret("old")) // want "try it again later" nofix:"end the manager"
	return nil
}

func (r *Reconciler) FromRunnable() manager.Runnable {
	return manager.RunnableFunc(func(ctx context.Context) error { return r.fromRunnable(ctx) })
}

func (r *Reconciler) fromSetUp(ctx context.Context) error {
	_ = r.Delete(ctx, secret("old")) // want "try it again later" nofix:"end the manager"
	return nil
}

func (r *Reconciler) FromSetUp(ctx context.Context, mgr ctrl.Manager) error { return r.fromSetUp(ctx) }

func (r *Reconciler) terminal(ctx context.Context) error {
	_ = r.Delete(ctx, secret("old")) // want "pass it up" nofix:"into a retry"
	return nil
}

func (r *Reconciler) Terminal(ctx context.Context, parent *corev1.Pod) error {
	if err := r.terminal(ctx); err != nil {
		return reconcile.TerminalError(err)
	}
	return nil
}

func (r *Reconciler) fatal(ctx context.Context) error {
	_ = r.Delete(ctx, secret("old")) // want "pass it up" nofix:"into a retry"
	return nil
}

func (r *Reconciler) Fatal(ctx context.Context, parent *corev1.Pod) error {
	if r.fatal(ctx) != nil {
		os.Exit(1)
	}
	return nil
}

func (r *Reconciler) removedByCallersDefer(ctx context.Context) error {
	_ = r.Delete(ctx, secret("old")) // want "keep the finalizer" nofix:"removed even after"
	return nil
}

func (r *Reconciler) RemovedByCallersDefer(ctx context.Context, parent *corev1.Pod) error {
	defer func() { controllerutil.RemoveFinalizer(parent, finalizer) }()
	return r.removedByCallersDefer(ctx)
}

func (r *Reconciler) wrapped(ctx context.Context) error {
	_ = r.Delete(ctx, secret("old")) // want "the object leaks"
	return nil
}

func (r *Reconciler) Wrapped(ctx context.Context, parent *corev1.Pod) error {
	if err := r.wrapped(ctx); err != nil {
		return fmt.Errorf("clean up: %w", err)
	}
	return r.release(ctx, parent)
}

func (r *Reconciler) queued(ctx context.Context) error {
	_ = r.Delete(ctx, secret("old")) // want "is lost"
	return nil
}

func (r *Reconciler) Queued(ctx context.Context, queue workqueue.TypedRateLimitingInterface[string]) {
	key, _ := queue.Get()
	defer queue.Done(key)
	if r.queued(ctx) != nil {
		queue.AddRateLimited(key)
		return
	}
	queue.Forget(key)
}

// Its callers are out of view, and may take false for "not being deleted".
func (r *Reconciler) ExportedFlag(ctx context.Context, parent *corev1.Pod) (bool, error) {
	if err := r.Get(ctx, client.ObjectKeyFromObject(parent), parent); err != nil {
		return false, err
	}
	_ = r.Delete(ctx, secret("old")) // want "is lost" nofix:"other results"
	return true, r.release(ctx, parent)
}

type summary struct{ text string }

func (r *Reconciler) stop(ctx context.Context) (*summary, error) {
	_ = r.Delete(ctx, secret("old")) // want "is lost" nofix:"other results"
	return &summary{"done"}, nil
}

func (r *Reconciler) forward(ctx context.Context) (*summary, error) { return r.stop(ctx) }

func (r *Reconciler) Dereferenced(ctx context.Context) (ctrl.Result, error) {
	result, err := r.forward(ctx)
	slog.Info(result.text)
	return ctrl.Result{}, err
}

func (r *Reconciler) ReadByDefer(ctx context.Context) (key *corev1.Secret, err error) {
	defer func() { slog.Info("done", "key", key.Name) }()
	key = secret("old")
	_ = r.Delete(ctx, key) // want "is lost" nofix:"other results"
	return key, nil
}

func precheck(ctx context.Context, c client.Client) error { return c.Delete(ctx, secret("lock")) }

// Elect runs ahead of the manager, although its caller is out of view.
func Elect(ctx context.Context, config *rest.Config) error {
	c, err := client.New(config, client.Options{})
	if err != nil {
		return err
	}
	_ = precheck(ctx, c) // want "try it again later" nofix:"end the manager"
	return nil
}

func (r *Reconciler) AheadOfAnSDK(ctx context.Context, become func(context.Context) error) error {
	_ = precheck(ctx, r) // want "is lost" nofix:"may be optional"
	err := become(ctx)
	return err
}

func (r *Reconciler) RolledBackByDefer(ctx context.Context) (err error) {
	defer func() {
		if err != nil {
			_ = r.Delete(ctx, secret("current"))
		}
	}()
	_ = r.Delete(ctx, secret("old")) // want "ask for a requeue" nofix:"a rollback"
	return nil
}

func (r *Reconciler) failsForGood(ctx context.Context) error {
	_ = r.Delete(ctx, secret("old")) // want "ask for a requeue" nofix:"ends the retries"
	return nil
}

func (r *Reconciler) MarksAsFailed(ctx context.Context, app *corev1.Pod) error {
	if app.Status.Phase == corev1.PodFailed {
		return nil
	}
	err := r.failsForGood(ctx)
	if err != nil {
		app.Status.Phase = corev1.PodFailed
		_ = r.Status().Update(ctx, app)
	}
	return err
}

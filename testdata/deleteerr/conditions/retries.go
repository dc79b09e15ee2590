package conditions

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

func (r *Reconciler) PhaseStored(ctx context.Context, app *corev1.Pod) (err error) {
	if app.Status.Phase != corev1.PodRunning {
		return nil
	}
	app.Status.Phase = corev1.PodSucceeded
	if err := r.Status().Update(ctx, app); err != nil {
		return err
	}
	_ = r.Delete(ctx, secret("old")) // want "is lost" nofix:"may not come back"
	return nil
}

func (r *Reconciler) StoredByDefer(ctx context.Context, app *corev1.Pod) (err error) {
	defer func() { err = errors.Join(err, r.Update(ctx, app)) }()
	if app.Labels["rotate"] == "" {
		return nil
	}
	delete(app.Labels, "rotate")
	_ = r.Delete(ctx, secret("old")) // want "is lost" nofix:"may not come back"
	return nil
}

func (r *Reconciler) NameReplaced(ctx context.Context, app *corev1.Pod) (err error) {
	old := app.Labels["key"]
	app.Labels["key"] = "new"
	if err := r.Update(ctx, app); err != nil {
		return err
	}
	_ = r.Delete(ctx, secret(old)) // want "is lost" nofix:"may not come back"
	return nil
}

func (r *Reconciler) NameReplacedInMemory(ctx context.Context, app *corev1.Pod) (err error) {
	old := r.previous[app.Name]
	r.previous[app.Name] = "new"
	_ = r.Delete(ctx, secret(old)) // want "is lost" nofix:"may not come back"
	return nil
}

func (r *Reconciler) OnlyOnce(ctx context.Context, app *corev1.Pod) (err error) {
	if _, again := r.seen.LoadOrStore(app.Name, true); again {
		return nil
	}
	_ = r.Delete(ctx, secret("old")) // want "is lost" nofix:"may not come back"
	return nil
}

func (r *Reconciler) TakenOffAChannel(ctx context.Context, app *corev1.Pod) (err error) {
	name := <-r.names
	_ = r.Delete(ctx, secret(name)) // want "is lost" nofix:"may not come back"
	return nil
}

func (r *Reconciler) TakenOutOfView(ctx context.Context, app *corev1.Pod) (err error) {
	name := r.Keys.Next()
	_ = r.Delete(ctx, secret(name)) // want "is lost" nofix:"may not come back"
	return nil
}

func (r *Reconciler) OnlyWhenCreated(ctx context.Context, app *corev1.Pod) (err error) {
	if err := r.Create(ctx, secret("new")); err != nil {
		return client.IgnoreAlreadyExists(err)
	}
	_ = r.Delete(ctx, secret("old")) // want "is lost" nofix:"may not come back"
	return nil
}

func (r *Reconciler) OnlyWhenChanged(ctx context.Context, app *corev1.Pod) (err error) {
	did, err := ctrl.CreateOrUpdate(ctx, r, secret("new"), func() error { return nil })
	if err != nil || did == controllerutil.OperationResultNone {
		return err
	}
	_ = r.Delete(ctx, secret("old")) // want "is lost" nofix:"may not come back"
	return nil
}

func (r *Reconciler) SubjectGoesFirst(ctx context.Context, app *corev1.Pod) (err error) {
	if err := r.Delete(ctx, app); err != nil {
		return err
	}
	_ = r.Delete(ctx, secret("old")) // want "is lost" nofix:"may not come back"
	return nil
}

func (r *Reconciler) MarkedByDefer(ctx context.Context, app *corev1.Pod) (err error) {
	if r.busy[app.Name] {
		return nil
	}
	defer func() { r.busy[app.Name] = true }()
	_ = r.Delete(ctx, secret("old")) // want "is lost" nofix:"may not come back"
	return nil
}

func (r *Reconciler) EnsuredFirst(ctx context.Context, app *corev1.Pod) (err error) {
	if _, err := ctrl.CreateOrUpdate(ctx, r, secret("new"), func() error { return nil }); err != nil {
		return err
	}
	_ = r.Delete(ctx, secret("old")) // want "is lost"
	return nil
}

func (r *Reconciler) FinalizerAddedFirst(ctx context.Context, app *corev1.Pod) (err error) {
	if controllerutil.AddFinalizer(app, finalizer) {
		if err := r.Update(ctx, app); err != nil {
			return err
		}
	}
	_ = r.Delete(ctx, secret("old")) // want "is lost"
	return nil
}

func (r *Reconciler) RemovedFirst(ctx context.Context, app *corev1.Pod) (err error) {
	if err := r.release(ctx, app); err != nil {
		return err
	}
	_ = r.Delete(ctx, secret("old")) // want "is lost" nofix:"removed even after"
	return nil
}

func (r *Reconciler) StatusOnTheDeletionPath(ctx context.Context, app *corev1.Pod) (err error) {
	if app.DeletionTimestamp.IsZero() {
		return nil
	}
	app.Status.Message = "deleting"
	if err := r.Status().Update(ctx, app); err != nil {
		return err
	}
	_ = r.Delete(ctx, secret("old")) // want "the object leaks"
	if err := r.release(ctx, app); err != nil {
		return err
	}
	return nil
}

func (r *Reconciler) LeadGoesInTheSameRound(ctx context.Context, pods []corev1.Pod) error {
	for i := range pods {
		_ = r.Delete(ctx, secret(pods[i].Name)) // want "is lost" nofix:"may not come back"
		if err := r.Delete(ctx, &pods[i]); err != nil {
			return err
		}
	}
	return nil
}

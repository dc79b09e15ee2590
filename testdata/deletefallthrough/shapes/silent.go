package shapes

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/deletefallthrough/shapes/steps"
)

// The helper's own result type ends the pass.
type OwnResult struct{ base }

func (r *OwnResult) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if outcome, err := steps.Settle(ctx, r.Client, obj, name); outcome.Finished() || err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, child(obj))
}

// An event and the object's own write follow.
type Bookkeeping struct{ base }

func (r *Bookkeeping) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !obj.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(obj, name)
	}
	r.events.Event(obj, corev1.EventTypeNormal, "Seen", "reconciled")
	if err := r.Create(ctx, &corev1.Event{}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Update(ctx, obj)
}

// A flag stops the deletion later.
type LaterTest struct{ base }

func (r *LaterTest) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	leaving := obj.GetDeletionTimestamp() != nil
	if leaving {
		controllerutil.RemoveFinalizer(obj, name)
		if err := r.Update(ctx, obj); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, r.apply(ctx, obj, leaving)
}

func (r *base) apply(ctx context.Context, obj client.Object, leaving bool) error {
	if leaving {
		return nil
	}
	return r.Create(ctx, child(obj))
}

// The finalizer is a child's.
type OfChild struct{ base }

func (r *OfChild) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !obj.DeletionTimestamp.IsZero() {
		token := child(obj)
		if err := r.Get(ctx, client.ObjectKeyFromObject(token), token); err != nil {
			return ctrl.Result{}, err
		}
		controllerutil.RemoveFinalizer(token, name)
		if err := r.Update(ctx, token); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, steps.Ensure(ctx, r.Client, child(obj))
}

// Live objects lose the old name too.
type OldName struct{ base }

func (r *OldName) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if controllerutil.RemoveFinalizer(obj, "cleanup") {
		if err := r.Update(ctx, obj); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, r.Create(ctx, child(obj))
}

// The steps run from a table.
type Table struct{ base }

func (r *Table) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	for _, step := range []func(context.Context, *corev1.ConfigMap) (bool, error){r.leave, r.build} {
		if stop, err := step(ctx, obj); stop || err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

func (r *base) leave(ctx context.Context, obj *corev1.ConfigMap) (bool, error) {
	if obj.DeletionTimestamp.IsZero() {
		return false, nil
	}
	controllerutil.RemoveFinalizer(obj, name)
	return true, r.Update(ctx, obj)
}

func (r *base) build(ctx context.Context, obj *corev1.ConfigMap) (bool, error) {
	return false, r.Create(ctx, child(obj))
}

var errFinished = errors.New("finished")

// An error of the project's own ends the pass.
type Sentinel struct{ base }

func (r *Sentinel) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.finish(ctx, obj); errors.Is(err, errFinished) {
		return ctrl.Result{}, nil
	} else if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, child(obj))
}

func (r *base) finish(ctx context.Context, obj *corev1.ConfigMap) error {
	if stop, err := r.leave(ctx, obj); !stop || err != nil {
		return err
	}
	return fmt.Errorf("deleting: %w", errFinished)
}

// Only the option reports a reconciler with no test at all.
type Heedless struct{ base }

func (r *Heedless) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	token := child(obj)
	if err := controllerutil.SetControllerReference(obj, token, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, token)
}

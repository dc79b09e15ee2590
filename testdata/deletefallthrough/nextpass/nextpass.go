// Package nextpass has deletion branches that end only the pass which removes the finalizer.
package nextpass

import (
	"context"
	"sync"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

const (
	name   = "example.com/cleanup"
	second = "example.com/archive"
)

type base struct {
	client.Client
	mu sync.Mutex
}

func (r *base) issue(ctx context.Context, owner client.Object) error {
	token := &corev1.Secret{}
	token.Namespace, token.Name = owner.GetNamespace(), owner.GetName()
	if err := controllerutil.SetControllerReference(owner, token, r.Scheme()); err != nil {
		return err
	}
	return r.Create(ctx, token)
}

func isLeaving(obj client.Object) bool {
	return obj.GetDeletionTimestamp() != nil && controllerutil.ContainsFinalizer(obj, name)
}

type Else struct{ base }

func (r *Else) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if obj.DeletionTimestamp.IsZero() { // want "only while"
		if controllerutil.AddFinalizer(obj, name) {
			return ctrl.Result{}, r.Update(ctx, obj)
		}
	} else {
		if controllerutil.ContainsFinalizer(obj, name) {
			controllerutil.RemoveFinalizer(obj, name)
			return ctrl.Result{}, r.Update(ctx, obj)
		}
	}
	return ctrl.Result{}, r.issue(ctx, obj)
}

type Both struct{ base }

func (r *Both) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !obj.DeletionTimestamp.IsZero() && controllerutil.ContainsFinalizer(obj, name) { // want "only while"
		controllerutil.RemoveFinalizer(obj, name)
		return ctrl.Result{}, r.Update(ctx, obj)
	}
	return ctrl.Result{}, r.issue(ctx, obj)
}

type Helper struct{ base }

func (r *Helper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if isLeaving(obj) { // want "only while" nofix:"both the deletion and the finalizer"
		controllerutil.RemoveFinalizer(obj, name)
		return ctrl.Result{}, r.Update(ctx, obj)
	}
	return ctrl.Result{}, r.issue(ctx, obj)
}

type TwoFinalizers struct{ base }

func (r *TwoFinalizers) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !obj.DeletionTimestamp.IsZero() { // want "only while" nofix:"may be meant"
		if controllerutil.ContainsFinalizer(obj, name) {
			controllerutil.RemoveFinalizer(obj, name)
			return ctrl.Result{}, r.Update(ctx, obj)
		}
	}
	if controllerutil.ContainsFinalizer(obj, second) && !obj.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(obj, second)
		return ctrl.Result{}, r.Update(ctx, obj)
	}
	return ctrl.Result{}, r.issue(ctx, obj)
}

type Locked struct{ base }

func (r *Locked) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	r.mu.Lock()
	if !obj.DeletionTimestamp.IsZero() { // want "only while" nofix:"may be meant"
		if controllerutil.RemoveFinalizer(obj, name) {
			r.mu.Unlock()
			return ctrl.Result{}, r.Update(ctx, obj)
		}
	}
	r.mu.Unlock()
	return ctrl.Result{}, r.issue(ctx, obj)
}

type EachInTurn struct{ base }

func (r *EachInTurn) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	for finalizer := name; ; finalizer = second {
		if !obj.DeletionTimestamp.IsZero() { // want "only while" nofix:"in a loop"
			if controllerutil.RemoveFinalizer(obj, finalizer) {
				return ctrl.Result{}, r.Update(ctx, obj)
			}
		}
		if finalizer == second {
			break
		}
	}
	return ctrl.Result{}, r.issue(ctx, obj)
}

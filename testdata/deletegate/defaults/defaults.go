// Without the option, only what is sure to go with the namespace is reported.
package defaults

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

type base struct{ client.Client }

func (b base) release(ctx context.Context, obj client.Object) error {
	controllerutil.RemoveFinalizer(obj, "example.com/service")
	return b.Update(ctx, obj)
}

// The Secret is in the same namespace.
type Near struct{ base }

func (r *Near) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.Service{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil || obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, client.ObjectKey{Namespace: obj.Namespace, Name: "shared"}, &corev1.Secret{}); err != nil { // want "if the Secret goes first"
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.release(ctx, obj)
}

// This one is the operator's.
type Far struct{ base }

func (r *Far) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.Service{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil || obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, client.ObjectKey{Namespace: "system", Name: "shared"}, &corev1.Secret{}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.release(ctx, obj)
}

// Another controller may hold a claim.
type Parent struct{ base }

func (r *Parent) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.Service{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil || obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, client.ObjectKey{Namespace: obj.Namespace, Name: "shared"}, &corev1.PersistentVolumeClaim{}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.release(ctx, obj)
}

// Hold keeps the ConfigMap in place.
type Guarded struct{ base }

func (r *Guarded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.Service{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil || obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, client.ObjectKey{Namespace: obj.Namespace, Name: "shared"}, &corev1.ConfigMap{}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.release(ctx, obj)
}

func Hold(ctx context.Context, c client.Client, settings *corev1.ConfigMap) error {
	controllerutil.AddFinalizer(settings, "example.com/in-use")
	return c.Update(ctx, settings)
}

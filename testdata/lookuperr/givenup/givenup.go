package givenup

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

// A failure is passed over only if nothing was ever made.
type NeverMade struct{ base }

func (r *NeverMade) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.Service{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil || obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.cleanUp(ctx, req); err != nil && obj.Spec.ClusterIP != "" {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.release(ctx, obj)
}

func (b base) cleanUp(ctx context.Context, req ctrl.Request) error {
	var child corev1.Secret
	if err := b.Get(ctx, req.NamespacedName, &child); err != nil {
		return client.IgnoreNotFound(err)
	}
	return b.Delete(ctx, &child)
}

// Each finalizer stays if its own cleanup fails.
type Each struct{ base }

func (r *Each) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	obj := &corev1.Service{}
	if err := r.Get(ctx, req.NamespacedName, obj); err != nil || obj.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var kept []string
	for _, name := range obj.Finalizers {
		if err := r.cleanUp(ctx, req); err != nil {
			kept = append(kept, name)
		}
	}
	obj.Finalizers = kept
	return ctrl.Result{}, r.Update(ctx, obj)
}

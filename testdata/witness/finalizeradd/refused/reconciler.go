// The finalizer is added ahead of the timestamp's test.
package refused

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/witness/internal/family"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	parent := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, parent); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if controllerutil.AddFinalizer(parent, family.Finalizer) {
		return ctrl.Result{}, r.Update(ctx, parent)
	}
	if !parent.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(parent, family.Finalizer)
		return ctrl.Result{}, r.Update(ctx, parent)
	}
	return ctrl.Result{}, nil
}

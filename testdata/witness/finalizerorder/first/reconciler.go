// The finalizer goes before the child does.
package first

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/witness/internal/family"
)

type Reconciler struct {
	client.Client
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	parent, err := family.Terminating(ctx, r.Client, req)
	if parent == nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(parent, family.Finalizer)
	if err := r.Update(ctx, parent); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, client.IgnoreNotFound(r.Delete(ctx, family.Child(req)))
}

// The patch's base is copied after the finalizer's removal.
package emptypatch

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
	if err := r.Delete(ctx, family.Child(req)); client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(parent, family.Finalizer)
	base := parent.DeepCopy()
	return ctrl.Result{}, r.Patch(ctx, parent, client.MergeFrom(base))
}

// The deletes' errors are joined, and only logged.
package gathered

import (
	"context"
	"errors"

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
	var errs []error
	for _, child := range []client.Object{family.Child(req)} {
		if err := r.Delete(ctx, child); err != nil {
			errs = append(errs, err)
		}
	}
	if err := errors.Join(errs...); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "cannot delete the children")
	}
	controllerutil.RemoveFinalizer(parent, family.Finalizer)
	return ctrl.Result{}, r.Update(ctx, parent)
}

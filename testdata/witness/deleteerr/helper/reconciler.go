// A helper returns the delete's error, and its caller only logs it.
package helper

import (
	"context"
	"fmt"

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
	if err := r.dropChild(ctx, req); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "cannot finalize")
	}
	controllerutil.RemoveFinalizer(parent, family.Finalizer)
	return ctrl.Result{}, r.Update(ctx, parent)
}

func (r *Reconciler) dropChild(ctx context.Context, req ctrl.Request) error {
	if err := r.Delete(ctx, family.Child(req)); err != nil {
		return fmt.Errorf("deleting the child: %w", err)
	}
	return nil
}

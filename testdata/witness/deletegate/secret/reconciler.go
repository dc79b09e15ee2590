// The finalizer goes only while a Secret can be read.
package secret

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
	parent, err := family.Terminating(ctx, r.Client, req)
	if parent == nil {
		return ctrl.Result{}, err
	}
	if err := r.Get(ctx, req.NamespacedName, &corev1.Secret{}); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.Delete(ctx, family.Child(req)); client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(parent, family.Finalizer)
	return ctrl.Result{}, r.Update(ctx, parent)
}

package leases

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

const finalizer = "example.com/lease"

var errEmpty = errors.New("the lease names no holder")

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	lease := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, lease); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	defer func() {
		if err := r.Update(ctx, lease); err != nil { // want "is lost"
			ctrl.LoggerFrom(ctx).Error(err, "cannot store the lease")
		}
	}()
	if !lease.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(lease, finalizer)
		return ctrl.Result{}, nil
	}
	if len(lease.Data) == 0 {
		return ctrl.Result{}, errEmpty
	}
	return ctrl.Result{}, nil
}

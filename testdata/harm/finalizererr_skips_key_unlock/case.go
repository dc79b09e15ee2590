// A lock for each key is released by hand behind the write: after an early return, the retry waits for it for ever.
package zones

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	logf "sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

const finalizer = "example.com/zone"

type Locks interface {
	LockKey(key string)
	UnlockKey(key string)
}

type Reconciler struct {
	client.Client
	Locks Locks
}

func (r *Reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	var zone corev1.ConfigMap
	if err := r.Get(ctx, req.NamespacedName, &zone); err != nil || zone.DeletionTimestamp.IsZero() {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	r.Locks.LockKey(zone.Name)
	controllerutil.RemoveFinalizer(&zone, finalizer)
	if err := r.Update(ctx, &zone); err != nil { // want "release what is held"
		logf.FromContext(ctx).Error(err, "the finalizer remains")
	}
	r.Locks.UnlockKey(zone.Name)
	return reconcile.Result{}, nil
}

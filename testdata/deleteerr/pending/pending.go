package pending

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	owner := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, owner); err != nil || owner.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if pending, err := r.dropPod(ctx, req); err != nil || pending {
		return ctrl.Result{}, err
	}
	if pending, err := r.dropService(ctx, req); err != nil || pending {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(owner, "example.com/cleanup")
	return ctrl.Result{}, r.Update(ctx, owner)
}

// Its flag keeps the finalizer, though nothing brings the next pass.
func (r *Reconciler) dropPod(ctx context.Context, req ctrl.Request) (pending bool, err error) {
	pod := &corev1.Pod{}
	if err := r.Get(ctx, req.NamespacedName, pod); err != nil {
		return false, client.IgnoreNotFound(err)
	}
	if err := r.Delete(ctx, pod); err != nil { // want "nothing retries it" nofix:"may be optional"
		ctrl.LoggerFrom(ctx).Error(err, "cannot delete the pod")
	}
	return true, nil
}

// Its flag lets the finalizer go.
func (r *Reconciler) dropService(ctx context.Context, req ctrl.Request) (pending bool, err error) {
	service := &corev1.Service{}
	if err := r.Get(ctx, req.NamespacedName, service); err != nil {
		return false, client.IgnoreNotFound(err)
	}
	if err := r.Delete(ctx, service); err != nil { // want "the finalizer is removed anyway"
		ctrl.LoggerFrom(ctx).Error(err, "cannot delete the service")
	}
	return false, nil
}

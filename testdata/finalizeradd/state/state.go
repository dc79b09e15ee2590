// The finalizer is there for as long as the status lists something.
package state

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, obj *corev1.Service) (ctrl.Result, error) {
	if obj.DeletionTimestamp.IsZero() && obj.Spec.ClusterIP == "" {
		return ctrl.Result{}, nil
	}
	if len(obj.Status.LoadBalancer.Ingress) > 0 {
		controllerutil.AddFinalizer(obj, "example.com/ingress")
	} else {
		controllerutil.RemoveFinalizer(obj, "example.com/ingress")
	}
	return ctrl.Result{}, r.Update(ctx, obj)
}

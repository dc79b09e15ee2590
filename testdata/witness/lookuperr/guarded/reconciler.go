// Any failure to read the child is taken for its absence.
package guarded

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/witness/internal/family"
)

type Reconciler struct {
	client.Client
	Clients kubernetes.Interface
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	parent, err := family.Terminating(ctx, r.Client, req)
	if parent == nil {
		return ctrl.Result{}, err
	}
	if _, err := r.Clients.CoreV1().Secrets(req.Namespace).Get(ctx, req.Name, metav1.GetOptions{}); err == nil {
		if err := r.Delete(ctx, family.Child(req)); client.IgnoreNotFound(err) != nil {
			return ctrl.Result{}, err
		}
	}
	controllerutil.RemoveFinalizer(parent, family.Finalizer)
	return ctrl.Result{}, r.Update(ctx, parent)
}

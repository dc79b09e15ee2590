// A typed client deletes the child, and an error other than NotFound is only logged.
package typed

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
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
	err = r.Clients.CoreV1().Secrets(req.Namespace).Delete(ctx, req.Name, metav1.DeleteOptions{})
	if err != nil && !apierrors.IsNotFound(err) {
		ctrl.LoggerFrom(ctx).Error(err, "cannot delete the child")
	}
	controllerutil.RemoveFinalizer(parent, family.Finalizer)
	return ctrl.Result{}, r.Update(ctx, parent)
}

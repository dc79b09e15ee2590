// In package main only a reconciler's deletes count.
package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type reconciler struct{ client.Client }

func (r reconciler) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	defer r.Delete(ctx, &corev1.Secret{}) // want `is lost`
	return ctrl.Result{}, nil
}

func main() {
	var c client.Client
	_ = c.Delete(context.Background(), &corev1.Secret{})
}

package shapes

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
)

type slowReconciler struct{}

func (slowReconciler) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	time.Sleep(time.Minute)
	Migrate()
	return ctrl.Result{}, nil
}

// Reconcile waits in a loop of sleeps.
package sleep

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
)

type Reconciler struct{ Ready func() bool }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	for !r.Ready() {
		ctrl.LoggerFrom(ctx).Info("not ready yet")
		time.Sleep(500 * time.Millisecond)
	}
	return ctrl.Result{}, nil
}

// The watch that another package opens is stopped when an event comes, but not when the timer fires.
package migration

import (
	"context"
	"time"

	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/watchstop/bad_cross_package_timeout_path/jobs"
)

type Reconciler struct{ Kube kubernetes.Interface }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	changes, err := jobs.WatchFinished(ctx, r.Kube, req.Namespace, req.Name) // want "left without Stop"
	if err != nil {
		return ctrl.Result{}, err
	}
	select {
	case <-changes.ResultChan():
		changes.Stop()
		return ctrl.Result{}, nil
	case <-time.After(5 * time.Second):
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	case <-ctx.Done():
		return ctrl.Result{}, ctx.Err()
	}
}

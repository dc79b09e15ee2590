// Each dropped error in another package is a finding, unless a directive there excuses it.
package origin

import (
	"context"

	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/deleteerr/origin/sweep"
)

type Reconciler struct{ Clients kubernetes.Interface }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	sweep.All(ctx, r.Clients, req.Name) // want `origin: sweep.All, sweep.go:11` `origin: sweep.All, sweep.go:12`
	return ctrl.Result{}, nil
}

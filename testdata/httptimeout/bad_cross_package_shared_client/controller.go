// Reconcile calls a package whose shared client only tunes idle connections and whose requests have no context.
package broker

import (
	"context"
	"fmt"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/httptimeout/bad_cross_package_shared_client/admin"
)

type Reconciler struct{ AdminURL string }

func (r *Reconciler) Reconcile(_ context.Context, req ctrl.Request) (ctrl.Result, error) {
	if err := admin.EnsureTopic(r.AdminURL, req.Name); err != nil {
		return ctrl.Result{}, fmt.Errorf("topic %s: %w", req.Name, err)
	}
	return ctrl.Result{}, nil
}

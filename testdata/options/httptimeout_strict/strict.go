// With strict, the reconcile's own context is not enough.
package strict

import (
	"context"
	"net/http"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
)

type Reconciler struct{}

func (Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	open, _ := http.NewRequestWithContext(ctx, http.MethodGet, req.Name, nil)
	http.DefaultClient.Do(open) // want "no deadline"
	bounded, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	_, err := http.DefaultClient.Do(open.WithContext(bounded))
	return ctrl.Result{}, err
}

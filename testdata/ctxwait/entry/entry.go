// What is deferred around a reconciler's set-up does not make its waits deferred.
package entry

import (
	"context"
	"log"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
)

type Reconciler struct{}

func (r *Reconciler) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	time.Sleep(time.Minute) // want "select on a timer and the context"
	return ctrl.Result{}, nil
}

func Register(mgr ctrl.Manager) {
	defer func() { log.Print(ctrl.NewControllerManagedBy(mgr).Complete(&Reconciler{})) }()
}

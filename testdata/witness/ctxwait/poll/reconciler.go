// Reconcile waits in a poll that takes no context.
package poll

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
)

type Reconciler struct{ Ready func() bool }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	ctrl.LoggerFrom(ctx).Info("waiting")
	err := wait.PollImmediate(time.Second, time.Hour, func() (bool, error) {
		return r.Ready(), nil
	})
	return ctrl.Result{}, err
}

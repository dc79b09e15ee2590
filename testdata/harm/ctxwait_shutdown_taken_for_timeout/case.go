// The poll's only error is its timeout, which cuts the power: on the context, the operator's own shutdown would cut it too.
package hosts

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	logf "sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type Power interface {
	AskToHalt(host string) error
	IsOff(host string) bool
	Cut(host string) error
}

type Reconciler struct{ Power Power }

func (r *Reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	if err := r.Power.AskToHalt(req.Name); err != nil {
		return reconcile.Result{}, err
	}
	err := wait.PollImmediate(10*time.Millisecond, 5*time.Minute, func() (bool, error) { // want "do not take its end for a timeout" nofix:"taken for"
		return r.Power.IsOff(req.Name), nil
	})
	if err != nil {
		logf.FromContext(ctx).Info("the host did not halt in five minutes")
		return reconcile.Result{}, r.Power.Cut(req.Name)
	}
	return reconcile.Result{}, nil
}

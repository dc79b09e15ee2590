// A node that does not drain in time is fenced. The fix must keep that for the timeout, and for it alone.
package drains

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type Reconciler struct {
	IsEmpty func() (bool, error)
	Fence   func(node string) error
}

func (r *Reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	if err := wait.PollImmediate(time.Millisecond, 2*time.Second, r.IsEmpty); err != nil { // want "this poll"
		if err == wait.ErrWaitTimeout {
			return reconcile.Result{}, r.Fence(req.Name)
		}
		return reconcile.Result{}, err
	}
	return reconcile.Result{}, nil
}

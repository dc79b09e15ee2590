// The reconcile's own context is live and the poll's error is only returned: taking the context is plainly right.
package endpoints

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	logf "sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type Reconciler struct{ Answers func(name string) bool }

func (r *Reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	err := wait.PollImmediate(10*time.Millisecond, time.Minute, func() (bool, error) { // want "this poll takes no context"
		return r.Answers(req.Name), nil
	})
	if err != nil {
		return reconcile.Result{}, fmt.Errorf("waiting for %s: %w", req.Name, err)
	}
	logf.FromContext(ctx).Info("the endpoint answers")
	return reconcile.Result{}, nil
}

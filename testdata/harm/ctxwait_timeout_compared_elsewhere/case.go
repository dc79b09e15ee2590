// Another package tells the poll's timeout by ErrWaitTimeout, which the newer polls do not return.
package replicas

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	logf "sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/harm/ctxwait_timeout_compared_elsewhere/outcome"
)

type Reconciler struct {
	InSync func(name string) (bool, error)
}

func (r *Reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	logf.FromContext(ctx).Info("waiting for the replica")
	err := wait.PollImmediate(50*time.Millisecond, 200*time.Millisecond, func() (bool, error) { // want "this poll" nofix:"taken for"
		return r.InSync(req.Name)
	})
	return outcome.Of(err)
}

// Package outer leads to a wait that a package below it has reported already.
package outer

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/ctxwait/shapes"
	"example.com/fixtures/ctxwait/shapes/slow"
)

type Reconciler struct{ inner *shapes.Reconciler }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	slow.Settle()
	return r.inner.Reconcile(ctx, req)
}

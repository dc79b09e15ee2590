package conditions

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type TidiesFirst struct{ client.Client }

func (r *TidiesFirst) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	r.tidy(ctx)
	return ctrl.Result{}, r.Create(ctx, secret("new"))
}

func (r *TidiesFirst) tidy(ctx context.Context) {
	_ = r.Delete(ctx, secret("old")) // want "fails once its other work is done" nofix:"returns no error"
}

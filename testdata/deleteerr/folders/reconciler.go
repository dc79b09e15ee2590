// Package folders calls into a folder for tests.
package folders

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/deleteerr/folders/tests"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	tests.Reset(ctx, r) // want "Reset drops the error of a delete"
	return ctrl.Result{}, nil
}

func Tool(ctx context.Context, c client.Client) { tests.Reset(ctx, c) }

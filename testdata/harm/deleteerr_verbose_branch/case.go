// The only branch that looks at the error is off by default: a return there ties retries to a logging flag.
package jobs

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	logf "sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type Reconciler struct {
	client.Client
	Verbose bool
}

func (r *Reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	var job batchv1.Job
	if err := r.Get(ctx, req.NamespacedName, &job); err != nil || job.Status.Succeeded == 0 {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	err := r.Delete(ctx, &job) // want "is lost"
	if err != nil && r.Verbose {
		logf.FromContext(ctx).Error(err, "the finished job remains")
	}
	return reconcile.Result{}, nil
}

// Every return so far gives a result, and the caller reads it even beside an error: a return with nil panics.
package steps

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	logf "sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type outcome struct{ summary string }

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	out, err := r.retire(ctx, req.NamespacedName)
	logf.FromContext(ctx).Info(out.summary)
	return reconcile.Result{}, err
}

func (r *Reconciler) retire(ctx context.Context, key client.ObjectKey) (*outcome, error) {
	var pod corev1.Pod
	if err := r.Get(ctx, key, &pod); err != nil {
		return &outcome{"not read"}, client.IgnoreNotFound(err)
	}
	if pod.Status.Phase != corev1.PodFailed {
		return &outcome{"still needed"}, nil
	}
	_ = r.Delete(ctx, &pod) // want "is lost" nofix:"other results"
	return &outcome{"retired"}, nil
}

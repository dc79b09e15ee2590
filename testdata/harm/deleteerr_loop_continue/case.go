// The loop goes on past a pod that cannot be deleted: with a return in place of continue, that pod shields all behind it.
package evicted

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	logf "sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	var pods corev1.PodList
	if err := r.List(ctx, &pods, client.InNamespace(req.Name), client.HasLabels{"example.com/evicted"}); err != nil {
		return reconcile.Result{}, err
	}
	logger := logf.FromContext(ctx)
	for i := range pods.Items {
		pod := &pods.Items[i]
		if err := r.Delete(ctx, pod); err != nil { // want "go on with the loop"
			logger.Error(err, "the pod remains", "pod", pod.Name)
			continue
		}
		logger.Info("deleted", "pod", pod.Name)
	}
	return reconcile.Result{}, nil
}

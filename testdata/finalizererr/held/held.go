// The finalizer is removed behind an interface, and stored by a deferred patch.
package held

import (
	"context"
	"log"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/finalizererr/held/scope"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) ReconcileNode(ctx context.Context, node *corev1.Node, report *corev1.ConfigMap) error {
	base := client.MergeFrom(node.DeepCopy())
	defer func() {
		if err := r.Update(ctx, report); err != nil {
			log.Print(err)
		}
		if err := r.Patch(ctx, node, base); err != nil { // want "is lost"
			log.Print(err)
		}
	}()
	if node.DeletionTimestamp != nil {
		scope.New(node).Release()
	}
	return nil
}

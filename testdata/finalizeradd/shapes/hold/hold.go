// Package hold edits finalizers.
package hold

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Leaving(m metav1.ObjectMeta) bool { return !m.DeletionTimestamp.IsZero() }

func Has(list []string, name string) bool {
	for _, other := range list {
		if other == name {
			return true
		}
	}
	return false
}

func Place(ctx context.Context, c client.Client, obj client.Object, name string) error {
	if Has(obj.GetFinalizers(), name) {
		return nil
	}
	obj.SetFinalizers(append(obj.GetFinalizers(), name))
	return c.Update(ctx, obj)
}

// Package find reads objects.
package find

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Secret(ctx context.Context, c client.Reader, key client.ObjectKey) *corev1.Secret {
	found := &corev1.Secret{}
	if c.Get(ctx, key, found) != nil {
		return nil
	}
	return found
}

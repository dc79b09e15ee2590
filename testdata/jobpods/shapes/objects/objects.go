// Package objects wraps the client.
package objects

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Discard(ctx context.Context, c client.Client, obj client.Object, options ...client.DeleteOption) error {
	return client.IgnoreNotFound(c.Delete(ctx, obj, options...))
}

// Package sweep deletes what an object owned.
package sweep

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Cloud interface {
	DeleteBucket(ctx context.Context, name string) error
}

func Tokens(ctx context.Context, c client.Client, namespace string) error {
	return c.DeleteAllOf(ctx, &corev1.Secret{}, client.InNamespace(namespace))
}

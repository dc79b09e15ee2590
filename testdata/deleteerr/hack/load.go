// Package hack is a developer's tool, which no controller runs.
package hack

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func CleanUp(ctx context.Context, c client.Client) { _ = c.DeleteAllOf(ctx, &corev1.Pod{}) }

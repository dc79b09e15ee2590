// Package tests is no reconciler code by itself, because of its folder.
package tests

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Reset(ctx context.Context, c client.Client) { _ = c.Delete(ctx, &corev1.Pod{}) }

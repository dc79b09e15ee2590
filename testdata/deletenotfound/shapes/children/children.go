// Package children holds the helpers that its parent package calls.
package children

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Mirror(name string) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "mirrors", Name: name}}
}

func Drop(ctx context.Context, c client.Client, obj client.Object) error { return c.Delete(ctx, obj) }

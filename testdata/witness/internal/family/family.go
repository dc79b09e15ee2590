// Package family is the part that the witnesses of lost errors share: a parent ConfigMap, whose
// finalizer guards a child Secret of the same name.
package family

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Finalizer is the parent's.
const Finalizer = "example.com/child"

// Terminating returns the parent if it is being deleted, and else nil.
func Terminating(ctx context.Context, c client.Reader, req ctrl.Request) (*corev1.ConfigMap, error) {
	var parent corev1.ConfigMap
	if err := c.Get(ctx, req.NamespacedName, &parent); err != nil || parent.DeletionTimestamp.IsZero() {
		return nil, client.IgnoreNotFound(err)
	}
	return &parent, nil
}

// Child names a parent's child.
func Child(req ctrl.Request) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
}

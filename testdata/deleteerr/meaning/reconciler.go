// Package meaning holds programs whose verdict must follow from types and bodies, and not from names.
package meaning

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

const finalizer = "example.com/cleanup"

type Reconciler struct {
	client.Client
	Live client.Reader
}

func secret(name string) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: name}}
}

func (r *Reconciler) release(ctx context.Context, parent client.Object) error {
	controllerutil.RemoveFinalizer(parent, finalizer)
	return r.Update(ctx, parent)
}

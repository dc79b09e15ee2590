// Package registered leaves the removal to controller-runtime, which makes it when Finalize succeeds.
package registered

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/finalizer"
)

type keys struct{ client.Client }

func Register(all finalizer.Finalizers, c client.Client) error {
	return all.Register("example.com/keys", keys{c})
}

func (f keys) Finalize(ctx context.Context, _ client.Object) (finalizer.Result, error) {
	_ = f.Delete(ctx, &corev1.Secret{}) // want "the object leaks"
	return finalizer.Result{}, nil
}

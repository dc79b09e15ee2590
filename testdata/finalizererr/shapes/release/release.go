// Package release holds the helpers that its parent package calls.
package release

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

func Edit(obj client.Object) { controllerutil.RemoveFinalizer(obj, "example.com/cleanup") }

func Save(ctx context.Context, c client.Client, obj client.Object) error { return c.Update(ctx, obj) }

func RemoveFinalizer(ctx context.Context, c client.Client, obj client.Object) error {
	Edit(obj)
	return Save(ctx, c, obj)
}

// AtExit is a finding only where a reconcile calls it.
func AtExit(c client.Client, obj client.Object) {
	Edit(obj)
	_ = c.Update(context.Background(), obj)
}

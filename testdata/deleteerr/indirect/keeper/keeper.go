// Package keeper removes a finalizer once a callback has succeeded.
package keeper

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

func Run(ctx context.Context, c client.Client, obj client.Object, whileLive, atEnd func(context.Context) error) error {
	if obj.GetDeletionTimestamp() == nil {
		return whileLive(ctx)
	}
	return end(ctx, c, obj, atEnd)
}

func end(ctx context.Context, c client.Client, obj client.Object, cleanUp func(context.Context) error) error {
	if err := cleanUp(ctx); err != nil {
		return err
	}
	controllerutil.RemoveFinalizer(obj, "example.com/keeper")
	return c.Update(ctx, obj)
}

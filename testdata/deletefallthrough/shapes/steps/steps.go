// Package steps has a result type of its own, and helpers for finalizers.
package steps

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

type Outcome interface{ Finished() bool }

type done struct{}

func (done) Finished() bool { return true }

type proceed struct{}

func (proceed) Finished() bool { return false }

func Settle(ctx context.Context, c client.Client, obj client.Object, name string) (Outcome, error) {
	if obj.GetDeletionTimestamp() == nil {
		return proceed{}, nil
	}
	controllerutil.RemoveFinalizer(obj, name)
	return done{}, c.Update(ctx, obj)
}

func Ensure(ctx context.Context, c client.Client, obj client.Object) error {
	err := c.Get(ctx, client.ObjectKeyFromObject(obj), obj)
	if apierrors.IsNotFound(err) {
		return c.Create(ctx, obj)
	}
	return err
}

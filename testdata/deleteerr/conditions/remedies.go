package conditions

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type TidiesFirst struct{ client.Client }

func (r *TidiesFirst) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	r.tidy(ctx)
	return ctrl.Result{}, r.Create(ctx, secret("new"))
}

func (r *TidiesFirst) tidy(ctx context.Context) {
	_ = r.Delete(ctx, secret("old")) // want "fails once its other work is done" nofix:"returns no error"
}

type GivesUp struct{ client.Client }

func (r *GivesUp) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	kept, err := r.dropTwin(ctx) // want "is lost"
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "the twin remains")
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Update(ctx, secret(kept))
}

func (r *GivesUp) dropTwin(ctx context.Context) (string, error) {
	if err := r.Delete(ctx, secret("twin")); err != nil {
		return "", err
	}
	return "first", nil
}

func (r *GivesUp) RemoveBoth(ctx context.Context, hasFirst, hasSecond bool) error {
	if hasFirst {
		_ = r.Delete(ctx, secret("first")) // want "is lost"
	}
	if hasSecond {
		_ = r.Delete(ctx, secret("second")) // want "is lost"
	}
	ctrl.LoggerFrom(ctx).Info("removed")
	return nil
}

func (r *GivesUp) RemoveEach(ctx context.Context) error {
	_ = r.Delete(ctx, secret("first"))  // want "is lost"
	_ = r.Delete(ctx, secret("second")) // want "is lost"
	ctrl.LoggerFrom(ctx).Info("removed")
	return nil
}

func (r *GivesUp) RemoveAndCount(ctx context.Context) (int, error) {
	_ = r.Delete(ctx, secret("first"))  // want "is lost"
	_ = r.Delete(ctx, secret("second")) // want "is lost"
	return 0, nil
}

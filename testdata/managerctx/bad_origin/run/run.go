package run

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
)

func Plain(ctx context.Context, mgr ctrl.Manager) error { return mgr.Start(ctx) }

func Excused(ctx context.Context, mgr ctrl.Manager) error {
	//shutdownlint:ignore managerctx its jobs end with the process
	return mgr.Start(ctx)
}

func Nolint(ctx context.Context, mgr ctrl.Manager) error {
	return mgr.Start(ctx) //nolint:shutdownlint // as above
}

func Unrelated() int {
	return 1 //shutdownlint:ignore managerctx no importer can need this // want "silences no managerctx finding"
}

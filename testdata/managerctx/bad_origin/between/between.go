package between

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/managerctx/bad_origin/run"
)

func Excused(ctx context.Context, mgr ctrl.Manager) error { return run.Excused(ctx, mgr) }

func Nolint(ctx context.Context, mgr ctrl.Manager) error { return run.Nolint(ctx, mgr) }

func Plain(ctx context.Context, mgr ctrl.Manager) error { return run.Plain(ctx, mgr) }

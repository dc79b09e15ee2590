// Package operator listens for SIGINT itself.
package operator

import (
	"context"
	"os"
	"os/signal"

	ctrl "sigs.k8s.io/controller-runtime"
)

func Standalone(mgr ctrl.Manager) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt) // want `not SIGTERM`
	defer stop()
	return mgr.Start(ctx)
}

// Its caller's context may end on SIGTERM.
func Embedded(ctx context.Context, mgr ctrl.Manager) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	return mgr.Start(ctx)
}

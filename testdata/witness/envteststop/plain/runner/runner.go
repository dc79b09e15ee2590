// Package runner runs a manager, and keeps its cancel private.
package runner

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
)

type Running struct{ cancel context.CancelFunc }

func Start(mgr ctrl.Manager) *Running {
	ctx, cancel := context.WithCancel(context.Background())
	go func() { _ = mgr.Start(ctx) }()
	return &Running{cancel: cancel}
}

func (r *Running) Cancel() { r.cancel() }

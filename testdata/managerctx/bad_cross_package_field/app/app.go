// Package app keeps its caller's context for later.
package app

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
)

type App struct {
	ctx context.Context
}

func New(ctx context.Context) *App { return &App{ctx: ctx} }

func (a *App) Run(mgr ctrl.Manager) error { return mgr.Start(a.ctx) }

// Package rig lets its callers cancel first, and stop a shared environment themselves.
package rig

import (
	"context"

	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

var Shared envtest.Environment

func StartShared() (*rest.Config, error) { return Shared.Start() }

type Rig struct {
	env    *envtest.Environment
	cancel context.CancelFunc
}

func Up() *Rig {
	r := &Rig{env: &envtest.Environment{}}
	cfg, _ := r.env.Start()
	ctx, cancel := context.WithCancel(context.Background())
	r.cancel = cancel
	go fixture.Manager(cfg).Start(ctx)
	return r
}

func (r *Rig) StopManager() { r.cancel() }

func (r *Rig) StopServers() error { return r.env.Stop() }

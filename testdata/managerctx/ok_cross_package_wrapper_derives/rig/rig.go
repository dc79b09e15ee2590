// Package rig owns a control plane and the manager that runs against it.
package rig

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

type Rig struct {
	Manager ctrl.Manager
	env     *envtest.Environment
	cancel  context.CancelFunc
}

func Up(ctx context.Context) (*Rig, error) {
	r := &Rig{env: &envtest.Environment{ControlPlane: fixture.Loopback()}}
	cfg, err := r.env.Start()
	if err != nil {
		return nil, err
	}
	r.Manager = fixture.Manager(cfg)
	ctx, r.cancel = context.WithCancel(ctx)
	go func() { _ = r.Manager.Start(ctx) }()
	return r, nil
}

func (r *Rig) Down() error {
	r.cancel()
	return r.env.Stop()
}

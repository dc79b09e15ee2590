// Package rig starts a control plane and a manager.
package rig

import (
	"context"
	"errors"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

func Up() (ctrl.Manager, func() error, error) {
	env := &envtest.Environment{ControlPlane: fixture.Loopback()}
	cfg, err := env.Start()
	if err != nil {
		return nil, nil, err
	}
	mgr, err := ctrl.NewManager(cfg, fixture.Options())
	if err == nil {
		err = fixture.Watch(mgr)
	}
	if err != nil {
		return nil, nil, errors.Join(err, env.Stop())
	}
	ctx, cancel := context.WithCancel(context.Background())
	go func() { _ = mgr.Start(ctx) }()
	return mgr, func() error {
		cancel()
		return env.Stop()
	}, nil
}

// Package rig cancels too late itself, so it is reported and its importers are not.
package rig

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

type Rig struct {
	env    *envtest.Environment
	cancel context.CancelFunc
}

func Up() (*Rig, error) {
	r := &Rig{env: &envtest.Environment{}}
	cfg, err := r.env.Start()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	r.cancel = cancel
	go fixture.Manager(cfg).Start(ctx)
	return r, nil
}

func (r *Rig) Down() error {
	defer r.cancel()
	return r.env.Stop() // want "a manager"
}

// Package rig keeps a cancel that neither it nor its callers can call.
package rig

import (
	"context"

	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

type Rig struct {
	env    envtest.Environment
	cancel context.CancelFunc
}

func (r *Rig) start(cfg *rest.Config) {
	var ctx context.Context
	ctx, r.cancel = context.WithCancel(context.Background())
	go fixture.Manager(cfg).Start(ctx)
}

func Up() (*Rig, error) {
	r := &Rig{}
	cfg, err := r.env.Start()
	if err != nil {
		return nil, err
	}
	r.start(cfg)
	return r, nil
}

func (r *Rig) Down() error {
	return r.env.Stop() // want "a manager"
}

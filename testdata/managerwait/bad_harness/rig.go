// Callers may bring up several rigs, so one channel for the package would be closed twice: no fix.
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

func Up() *Rig {
	r := &Rig{env: &envtest.Environment{}}
	cfg, _ := r.env.Start()
	ctx, cancel := context.WithCancel(context.Background())
	r.cancel = cancel
	go fixture.Manager(cfg).Start(ctx)
	return r
}

func (r *Rig) Down() error {
	r.cancel()
	return r.env.Stop() // want "without waiting"
}

// Only some tests start a manager, and teardown checks the cancel for nil: an unchecked call ahead of Stop panics in the others.
package quota

import (
	"context"
	"testing"

	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

type rig struct {
	env    *envtest.Environment
	cancel context.CancelFunc
}

func (r *rig) startManager(t *testing.T, cfg *rest.Config) {
	var ctx context.Context
	ctx, r.cancel = context.WithCancel(context.Background())
	mgr := fixture.Manager(cfg)
	go func() { _ = mgr.Start(ctx) }()
	if err := fixture.Synced(ctx, mgr); err != nil {
		t.Fatal(err)
	}
}

func (r *rig) tearDown(t *testing.T) {
	if err := r.env.Stop(); err != nil { // want "a manager"
		t.Error(err)
	}
	if r.cancel != nil {
		r.cancel()
	}
}

func TestQuotaIsEnforced(t *testing.T) {
	r := &rig{env: &envtest.Environment{ControlPlane: fixture.Loopback()}}
	cfg, err := r.env.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer r.tearDown(t)
	r.startManager(t, cfg)
}

package plain

import (
	"context"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

// The cancel is made after Stop was deferred, and is a cleanup, which runs after all defers.
func TestLaterCancel(t *testing.T) {
	env := &envtest.Environment{ControlPlane: fixture.Loopback()}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer func() {
		if err := env.Stop(); err != nil {
			t.Error(err)
		}
	}()
	ctx, cancel := context.WithCancel(context.Background())
	t.Cleanup(cancel)
	mgr := fixture.Manager(cfg)
	go func() { _ = mgr.Start(ctx) }()
	if err := fixture.Synced(t.Context(), mgr); err != nil {
		t.Fatal(err)
	}
}

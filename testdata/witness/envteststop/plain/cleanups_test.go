package plain

import (
	"context"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

// The cancel is the first cleanup, so it runs last.
func TestCleanups(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	t.Cleanup(cancel)
	env := &envtest.Environment{ControlPlane: fixture.Loopback()}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := env.Stop(); err != nil {
			t.Error(err)
		}
	})
	mgr := fixture.Manager(cfg)
	go func() { _ = mgr.Start(ctx) }()
	if err := fixture.Synced(t.Context(), mgr); err != nil {
		t.Fatal(err)
	}
}

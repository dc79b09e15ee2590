// Teardown does cancel a context, but the manager was given a different one.
package operator

import (
	"context"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

func TestCacheFills(t *testing.T) {
	env := &envtest.Environment{ControlPlane: fixture.Loopback()}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	root := context.TODO()
	ctx, cancel := context.WithCancel(root)
	defer func() {
		cancel()
		if err := env.Stop(); err != nil {
			t.Error(err)
		}
	}()

	mgr := fixture.Manager(cfg)
	go func() {
		_ = mgr.Start(root) // want "nothing cancels"
	}()
	if err := fixture.Synced(ctx, mgr); err != nil {
		t.Fatal(err)
	}
}

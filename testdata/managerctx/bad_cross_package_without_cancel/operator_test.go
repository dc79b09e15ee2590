// A test strips the cancellation from its context and hands it to a launcher in another package.
package operator

import (
	"context"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
	"example.com/fixtures/managerctx/bad_cross_package_without_cancel/launch"
)

func TestCacheFills(t *testing.T) {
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
	detached := context.WithoutCancel(t.Context())
	launch.Async(detached, mgr) // want "nothing cancels"
	if err := fixture.Synced(t.Context(), mgr); err != nil {
		t.Fatal(err)
	}
}

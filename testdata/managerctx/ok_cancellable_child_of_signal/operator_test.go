// A test derives a cancellable context from the signal context and cancels it before Stop.
package operator

import (
	"context"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/envtest"
	sig "sigs.k8s.io/controller-runtime/pkg/manager/signals"

	"example.com/fixtures/internal/fixture"
)

func TestCacheFills(t *testing.T) {
	env := &envtest.Environment{ControlPlane: fixture.Loopback()}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	ctx, halt := context.WithCancel(sig.SetupSignalHandler())
	t.Cleanup(func() {
		halt()
		if err := env.Stop(); err != nil {
			t.Error(err)
		}
	})

	mgr := fixture.Manager(cfg)
	go func() { _ = mgr.Start(ctx) }()
	if err := fixture.Synced(ctx, mgr); err != nil {
		t.Fatal(err)
	}
}

// Start gets Background, but Options.BaseContext supplies a context that is cancelled before Stop.
package operator

import (
	"context"
	"testing"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

func TestCacheFills(t *testing.T) {
	env := &envtest.Environment{ControlPlane: fixture.Loopback()}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	base, cancel := context.WithCancel(context.Background())
	defer func() {
		cancel()
		if err := env.Stop(); err != nil {
			t.Error(err)
		}
	}()

	mgr, err := ctrl.NewManager(cfg, ctrl.Options{
		Metrics:     fixture.Options().Metrics,
		BaseContext: func() context.Context { return base },
	})
	if err != nil {
		t.Fatal(err)
	}
	if err := fixture.Watch(mgr); err != nil {
		t.Fatal(err)
	}
	go func() { _ = mgr.Start(context.Background()) }()
	if err := fixture.Synced(base, mgr); err != nil {
		t.Fatal(err)
	}
}

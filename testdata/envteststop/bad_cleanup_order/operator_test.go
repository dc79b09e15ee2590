// A set-up function registers cancel and then Stop with t.Cleanup, so Stop runs first.
package operator

import (
	"context"
	"testing"

	ctrl "sigs.k8s.io/controller-runtime"
	apiserver "sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

func setUp(t testing.TB) ctrl.Manager {
	ctx, cancel := context.WithCancel(context.Background())
	t.Cleanup(cancel)

	plane := &apiserver.Environment{ControlPlane: fixture.Loopback()}
	cfg, err := plane.Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := plane.Stop(); err != nil { // want "stopped while"
			t.Error(err)
		}
	})

	mgr := fixture.Manager(cfg)
	go func() { _ = mgr.Start(ctx) }()
	return mgr
}

func TestCacheFills(t *testing.T) {
	if err := fixture.Synced(t.Context(), setUp(t)); err != nil {
		t.Fatal(err)
	}
}

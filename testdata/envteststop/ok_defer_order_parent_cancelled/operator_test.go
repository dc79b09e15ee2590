// Stop is deferred first, so the later deferred cancel of the manager's parent context runs before it.
package operator

import (
	"context"
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

func TestCacheFills(t *testing.T) {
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

	parent, cancelParent := context.WithCancel(context.Background())
	defer cancelParent()
	ctx, release := context.WithTimeout(parent, 5*time.Minute)
	t.Cleanup(release)

	mgr := fixture.Manager(cfg)
	go func() { _ = mgr.Start(ctx) }()
	if err := fixture.Synced(ctx, mgr); err != nil {
		t.Fatal(err)
	}
}

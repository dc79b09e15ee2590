// A file under the soak tag declares stopManager: a package variable of that name breaks the tagged build.
package backup

import (
	"context"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

var env = &envtest.Environment{ControlPlane: fixture.Loopback()}

func setUp(t *testing.T) {
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	mgr := fixture.Manager(cfg)
	go func() {
		defer cancel()
		_ = mgr.Start(ctx)
	}()
	if err := fixture.Synced(ctx, mgr); err != nil {
		t.Fatal(err)
	}
}

func tearDown(t *testing.T) {
	if err := env.Stop(); err != nil {
		t.Error(err)
	}
}

func TestBackupIsTaken(t *testing.T) {
	setUp(t)
	defer tearDown(t) // want "a manager"
}

// Stop runs before cancel, but with UseExistingCluster it has no API server to end.
package operator

import (
	"context"
	"os"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

func TestCacheFills(t *testing.T) {
	if os.Getenv("CASES_ALLOW_EXISTING_CLUSTER") == "" {
		t.Skip("needs a cluster of your own")
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()

	env := &envtest.Environment{UseExistingCluster: new(true)}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer func() {
		if err := env.Stop(); err != nil {
			t.Error(err)
		}
	}()

	mgr := fixture.Manager(cfg)
	go func() { _ = mgr.Start(ctx) }()
	if err := fixture.Synced(ctx, mgr); err != nil {
		t.Fatal(err)
	}
}

// The manager runs on t.Context(), which ends only after the deferred Stop has run.
package operator

import (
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
	defer func() {
		if err := env.Stop(); err != nil { // want "stopped while"
			t.Error(err)
		}
	}()

	mgr := fixture.Manager(cfg)
	go func() { _ = mgr.Start(t.Context()) }()
	if err := fixture.Synced(t.Context(), mgr); err != nil {
		t.Fatal(err)
	}
}

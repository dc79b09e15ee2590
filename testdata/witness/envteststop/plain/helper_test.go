package plain

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
	"example.com/fixtures/witness/envteststop/plain/runner"
)

// A helper keeps the cancel to itself, and is asked to cancel only after Stop.
func TestHelperCancels(t *testing.T) {
	env := &envtest.Environment{ControlPlane: fixture.Loopback()}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	mgr := fixture.Manager(cfg)
	running := runner.Start(mgr)
	if err := fixture.Synced(t.Context(), mgr); err != nil {
		t.Fatal(err)
	}
	if err := env.Stop(); err != nil {
		t.Error(err)
	}
	running.Cancel()
}

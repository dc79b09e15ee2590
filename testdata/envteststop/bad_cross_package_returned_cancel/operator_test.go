// Another package starts the manager and returns its cancel; the test calls it after Stop.
package operator

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/envteststop/bad_cross_package_returned_cancel/launch"
	"example.com/fixtures/internal/fixture"
)

func TestCacheFills(t *testing.T) {
	env := &envtest.Environment{ControlPlane: fixture.Loopback()}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	mgr := fixture.Manager(cfg)
	halt := launch.Async(mgr)
	if err := fixture.Synced(t.Context(), mgr); err != nil {
		t.Error(err)
	}

	if err := env.Stop(); err != nil { // want "stopped while"
		t.Error(err)
	}
	halt()
}

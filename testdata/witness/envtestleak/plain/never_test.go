package plain

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

// The environment is never stopped.
func TestNeverStopped(t *testing.T) {
	env := &envtest.Environment{ControlPlane: fixture.Loopback()}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Log(cfg.Host)
}

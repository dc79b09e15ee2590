// The discarded error is a real one, so checking it would fail a test that passes.
package api

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

func TestManager(t *testing.T) {
	env := &envtest.Environment{}
	cfg, _ := env.Start()
	defer env.Stop() // want "discarded" nofix:"still runs"
	go fixture.Manager(cfg).Start(t.Context())
}

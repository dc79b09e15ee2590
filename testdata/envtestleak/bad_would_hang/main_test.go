// Returning would run the deferred Stop ahead of the cancel, so there is no fix.
package api

import (
	"context"
	"os"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

func TestMain(m *testing.M) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	env := &envtest.Environment{}
	cfg, _ := env.Start() // want "ahead of an exit"
	defer env.Stop()
	go fixture.Manager(cfg).Start(ctx)
	os.Exit(m.Run())
}

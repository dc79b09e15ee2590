// TestMain discards the cancel function and calls ctx.Done() as if that ended the manager.
package operator

import (
	"context"
	"log"
	"os"
	"testing"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

var mgr ctrl.Manager

func TestMain(m *testing.M) {
	env := &envtest.Environment{ControlPlane: fixture.Loopback()}
	cfg, err := env.Start()
	if err != nil {
		log.Fatal(err)
	}
	ctx, _ := context.WithCancel(context.Background())
	mgr = fixture.Manager(cfg)
	go func() {
		if err := mgr.Start(ctx); err != nil { // want "nothing cancels"
			log.Print(err)
		}
	}()

	code := m.Run()
	ctx.Done()
	if err := env.Stop(); err != nil {
		log.Fatal(err)
	}
	os.Exit(code)
}

func TestCacheFills(t *testing.T) {
	if err := fixture.Synced(t.Context(), mgr); err != nil {
		t.Fatal(err)
	}
}

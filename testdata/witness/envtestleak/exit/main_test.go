// TestMain defers Stop and calls os.Exit, which runs no deferred call.
package exit

import (
	"log"
	"os"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

var host string

func TestMain(m *testing.M) {
	env := &envtest.Environment{ControlPlane: fixture.Loopback()}
	cfg, err := env.Start()
	if err != nil {
		log.Fatal(err)
	}
	defer func() {
		if err := env.Stop(); err != nil {
			log.Print(err)
		}
	}()
	host = cfg.Host
	os.Exit(m.Run())
}

func TestServerHasAnAddress(t *testing.T) {
	if host == "" {
		t.Error("no address")
	}
}

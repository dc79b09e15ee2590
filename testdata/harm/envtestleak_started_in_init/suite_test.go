// The environment starts in init: a Stop deferred there runs before the first test.
package schema

import (
	"log"
	"testing"

	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

var (
	env = &envtest.Environment{ControlPlane: fixture.Loopback()}
	cfg *rest.Config
)

func init() {
	var err error
	cfg, err = env.Start() // want "never stopped"
	if err != nil {
		log.Fatal(err)
	}
}

func TestServerHasAnAddress(t *testing.T) {
	if cfg.Host == "" {
		t.Fatal("no address")
	}
}

// The environment is started by the first test that asks: a cleanup there would stop it for the next.
package schema

import (
	"os"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/harm/internal/standin"
)

var certs string

func shared(t *testing.T) string {
	if certs == "" {
		env := &envtest.Environment{Config: standin.Config()}
		if _, err := env.Start(); err != nil { // want "never stopped" nofix:"first use"
			t.Fatal(err)
		}
		certs = env.WebhookInstallOptions.LocalServingCertDir
	}
	return certs
}

func TestKeepsTheEnvironmentForTheSecondTest(t *testing.T) {
	defer func() { _ = os.RemoveAll(certs) }()
	for _, name := range []string{"first", "second"} {
		t.Run(name, func(t *testing.T) {
			if !standin.IsUp(shared(t)) {
				t.Error("the environment is gone")
			}
		})
	}
}

// TestMain has no Stop, and exits.
package api

import (
	"log"
	"os"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

func TestMain(m *testing.M) {
	env := &envtest.Environment{}
	if _, err := env.Start(); err != nil { // want "never stopped"
		log.Fatal(err)
	}
	code := m.Run()
	os.Exit(code)
}

package schema

import (
	"os"
	"testing"

	"example.com/fixtures/harm/internal/standin"
)

// This file's init runs ahead of the suite's.
func init() { env.Config = standin.Config() }

func TestKeepsTheEnvironmentUpForTheTests(t *testing.T) {
	certs := env.WebhookInstallOptions.LocalServingCertDir
	defer os.RemoveAll(certs)
	if !standin.IsUp(certs) {
		t.Fatal("the environment was stopped before the tests")
	}
}

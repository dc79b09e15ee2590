// The suite is in the external test package, and the manager is started by code under test.
package app_test

import (
	"context"
	"log"
	"os"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/envteststop/bad_external_tests/app"
)

func TestMain(m *testing.M) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		log.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	app.Launch(ctx, cfg)
	code := m.Run()
	if err := env.Stop(); err != nil { // want "a manager"
		log.Print(err)
	}
	cancel()
	os.Exit(code)
}

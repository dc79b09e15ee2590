// A library that is given the wrapper as a manager will not call the wrapper's Stop.
package api

import (
	"log"
	"os"
	"testing"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

type wrapper struct {
	ctrl.Manager
	env *envtest.Environment
}

func (w *wrapper) Stop() error { return w.env.Stop() }

func TestMain(m *testing.M) {
	w := &wrapper{env: &envtest.Environment{}}
	cfg, _ := w.env.Start() // want "ahead of an exit"
	defer w.Stop()
	w.Manager = fixture.Manager(cfg)
	log.Print(fixture.Watch(w))
	os.Exit(m.Run())
}

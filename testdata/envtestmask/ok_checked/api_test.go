// Each Stop is checked once, or cleans up after another failure.
package api

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

func TestErrorPath(t *testing.T) {
	env := &envtest.Environment{}
	if _, err := env.Start(); err != nil {
		_ = env.Stop()
		t.Fatal(err)
	}
	if err := env.Stop(); err != nil {
		t.Error(err)
	}
}

func stopAll(t *testing.T, envs []*envtest.Environment) {
	for _, env := range envs {
		if err := env.Stop(); err != nil {
			t.Error(err)
		}
	}
	for i := range envs {
		t.Log(envs[i].Stop())
	}
}

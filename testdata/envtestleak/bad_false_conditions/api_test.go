// Each Stop stands under a condition that is false after a normal run, but for the last two.
package api

import (
	"testing"

	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

var started, ready bool

func TestFlagIsShadowed(t *testing.T) {
	env := &envtest.Environment{}
	_, err := env.Start() // want "condition that is false" nofix:"condition"
	started := err == nil
	t.Log(started)
	t.Cleanup(func() { stopIfStarted(t, env) })
}

func stopIfStarted(t *testing.T, env *envtest.Environment) {
	if !started {
		return
	}
	t.Log(env.Stop())
}

func TestConfigIsNeverSet(t *testing.T) {
	var cfg *rest.Config
	env := &envtest.Environment{}
	t.Log(env.Start()) // want "condition that is false"
	if env != nil && cfg != nil {
		t.Log(env.Stop())
	}
}

func TestResultIsNotNil(t *testing.T) {
	env := &envtest.Environment{}
	cfg, _ := env.Start() // want "condition that is false"
	if cfg != nil {
		return
	}
	t.Log(env.Stop())
}

func TestFieldIsNotNil(t *testing.T) {
	env := &envtest.Environment{}
	t.Log(env.Start()) // want "condition that is false"
	switch {
	case env.Config == nil:
		t.Log(env.Stop())
	}
}

func TestFlagIsSet(t *testing.T) {
	env := &envtest.Environment{}
	_, err := env.Start()
	if ready = err == nil; ready {
		t.Log(env.Stop())
	}
}

func Testenv(t *testing.T) *envtest.Environment {
	env := &envtest.Environment{}
	t.Log(env.Start())
	return env
}

func TestGuardHolds(t *testing.T) {
	if env := Testenv(t); env.Config != nil {
		t.Log(env.Stop())
	}
}

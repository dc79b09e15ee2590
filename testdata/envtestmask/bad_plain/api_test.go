// Retried and discarded Stops in plain tests.
package api

import (
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

func TestDeferred(t *testing.T) {
	env := &envtest.Environment{}
	t.Log(env.Start())
	defer env.Stop() // want "is discarded"
}

func TestLoop(t *testing.T) {
	env := &envtest.Environment{}
	_, err := env.Start()
	for range 3 {
		if err = env.Stop(); err == nil { // want "is retried"
			break
		}
		time.Sleep(time.Second)
	}
	t.Log(err)
}

func TestSecondCall(t *testing.T) {
	env := &envtest.Environment{}
	t.Log(env.Start())
	err := env.Stop()
	if err != nil {
		time.Sleep(time.Second)
		t.Log("once more", env.Stop()) // want "is retried"
	}
	t.Log(err)
}

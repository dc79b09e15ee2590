// Helpers that only read the environment are outside the slice, however often they run.
package operator

import (
	"context"
	"testing"

	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

var env = &envtest.Environment{}

func TestSettings(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	t.Log(env.Start())
	defer func() {
		t.Log(env.Stop()) // want "a manager"
	}()
	go fixture.Manager(connect()).Start(ctx)
	five := func(step func()) func() {
		return func() {
			step()
			step()
			step()
			step()
			step()
		}
	}
	t.Run("all", func(t *testing.T) { five(five(five(func() { t.Log(connect()) })))() })
}

func connect() *rest.Config { return env.Config }

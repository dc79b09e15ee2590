// Where the new cancel goes decides whether the tests still pass.
package operator

import (
	"context"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

func start(t testing.TB) (*envtest.Environment, ctrl.Manager) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	return env, fixture.Manager(cfg)
}

func TestAnotherEnvironmentStopsFirst(t *testing.T) {
	stop := func(env *envtest.Environment) { t.Log(env.Stop()) }
	spoke, _ := start(t)
	hub, mgr := start(t)
	go mgr.Start(context.Background()) // want "nothing cancels"
	stop(spoke)
	stop(hub)
}

func TestParallelRows(t *testing.T) {
	stop := func(env *envtest.Environment) { t.Log(env.Stop()) }
	for _, name := range []string{"a", "b"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			env, mgr := start(t)
			go mgr.Start(context.Background()) // want "nothing cancels"
			stop(env)
		})
	}
}

func TestRowsCancelAnotherContext(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	t.Log(ctx)
	for range 2 {
		env, mgr := start(t)
		go mgr.Start(context.Background()) // want "nothing cancels"
		cancel()
		t.Log(env.Stop())
	}
}

func drainAndStop(t *testing.T, env *envtest.Environment) {
	t.Log(wait.PollUntilContextCancel(t.Context(), time.Second, true, func(context.Context) (bool, error) { return true, nil }))
	t.Log(env.Stop())
}

func TestTeardownWaitsForTheManager(t *testing.T) {
	env, mgr := start(t)
	go mgr.Start(context.Background()) // want "nothing cancels"
	drainAndStop(t, env)
}

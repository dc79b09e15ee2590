// Each row runs its own manager and they share a closure that stops: one context above the loop is dead for the second row.
package modes

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

var external *rest.Config // a cluster to use where USE_EXISTING_CLUSTER says so

func TestManagerRunsInEachNamespace(t *testing.T) {
	stop := func(env *envtest.Environment) {
		if err := env.Stop(); err != nil {
			t.Error(err)
		}
	}
	for _, namespace := range []string{"default", "kube-system"} {
		env := &envtest.Environment{ControlPlane: fixture.Loopback(), Config: external}
		cfg, err := env.Start()
		if err != nil {
			t.Fatal(err)
		}
		options := fixture.Options()
		options.LeaderElectionNamespace = namespace
		mgr, err := ctrl.NewManager(cfg, options)
		if err != nil {
			t.Fatal(err)
		}
		var ended atomic.Bool
		go func() {
			_ = mgr.Start(context.Background()) // want "nothing cancels"
			ended.Store(true)
		}()
		time.Sleep(400 * time.Millisecond)
		if ended.Load() {
			t.Errorf("the manager for %s ended by itself", namespace)
		}
		stop(env)
	}
}

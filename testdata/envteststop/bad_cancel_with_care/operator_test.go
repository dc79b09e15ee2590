// Calling the cancel at hand right before Stop would do harm in each of these.
package operator

import (
	"context"
	"log"
	"testing"

	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

func start(t *testing.T) (*envtest.Environment, ctrl.Manager) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	return env, fixture.Manager(cfg)
}

func release(ctx context.Context) { log.Print(ctx.Err()) }

func TestContextUsedAfterStop(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	env, mgr := start(t)
	go mgr.Start(ctx)
	t.Log(env.Stop()) // want "a manager"
	release(ctx)
}

var (
	shared context.Context
	end    context.CancelFunc
)

func releaseShared() { log.Print(shared.Err()) }

func TestVariableReadAfterStop(t *testing.T) {
	shared, end = context.WithCancel(context.Background())
	env, mgr := start(t)
	go mgr.Start(shared)
	t.Log(env.Stop()) // want "a manager"
	releaseShared()
	end()
}

func TestRowsShareTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	for range 2 {
		env, mgr := start(t)
		go mgr.Start(ctx)
		t.Log(env.Stop()) // want "a manager"
	}
}

func TestSubtestsShareTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	for _, name := range []string{"a", "b"} {
		t.Run(name, func(t *testing.T) {
			env, mgr := start(t)
			go mgr.Start(ctx)
			t.Log(env.Stop()) // want "a manager"
		})
	}
}

func TestServerRestarts(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	env, mgr := start(t)
	go mgr.Start(ctx)
	t.Log(env.Stop()) // want "a manager" nofix:"again"
	t.Log(env.Start())
	cancel()
	t.Log(env.Stop())
}

func finish(t *testing.T, env *envtest.Environment, cancel func()) {
	t.Log(env.Stop()) // want "a manager"
	if cancel != nil {
		cancel()
	}
}

func TestOptionalCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	env, mgr := start(t)
	defer finish(t, env, cancel)
	go mgr.Start(ctx)
}

func TestTeardownMayRunTwice(t *testing.T) {
	stop := make(chan struct{})
	defer close(stop)
	env, mgr := start(t)
	tearDown := func() { t.Log(env.Stop()) } // want "informer" nofix:"second close"
	defer tearDown()
	informers.NewSharedInformerFactory(kubernetes.NewForConfigOrDie(mgr.GetConfig()), 0).Start(stop)
	if t.Failed() {
		tearDown()
	}
}

// Ways in which a plain test stops envtest too early.
package operator

import (
	"context"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	crcache "sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

func TestCancelMadeAfterDefer(t *testing.T) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { t.Log(env.Stop()) }() // want "a manager"
	ctx, cancel := context.WithCancel(context.Background())
	t.Cleanup(cancel)
	go fixture.Manager(cfg).Start(ctx)
}

func TestCause(t *testing.T) {
	ctx, cancel := context.WithCancelCause(context.Background())
	defer cancel(nil)
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer env.Stop() // want "a manager"
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return fixture.Manager(cfg).Start(ctx) })
}

func stop(t *testing.T, env *envtest.Environment) {
	if err := env.Stop(); err != nil {
		t.Error(err)
	}
}

func TestWrapper(t *testing.T) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
	defer cancel()
	informerCache, _ := crcache.New(cfg, crcache.Options{})
	go informerCache.Start(ctx)
	stop(t, env) // want "a cache or informer"
}

func TestChannel(t *testing.T) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	done := make(chan struct{})
	defer close(done)
	informers.NewSharedInformerFactory(kubernetes.NewForConfigOrDie(cfg), 0).Start(done)
	stop(t, env) // want "a cache or informer"
}

func launch(mgr ctrl.Manager) (shutDown func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { _ = mgr.Start(ctx) })
	return func() {
		cancel()
		running.Wait()
	}
}

func TestHelperAfterStop(t *testing.T) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	shutDown := launch(fixture.Manager(cfg))
	t.Log(env.Stop()) // want "a manager"
	shutDown()
}

func TestNotAnExistingCluster(t *testing.T) {
	env := &envtest.Environment{UseExistingCluster: ptr.To(false)}
	cfg, _ := env.Start()
	ctx := t.Context()
	go func(ctx context.Context) { _ = fixture.Manager(cfg).Start(ctx) }(ctx)
	for range 3 {
		if env.Stop() == nil { // want "a manager"
			break
		}
	}
}

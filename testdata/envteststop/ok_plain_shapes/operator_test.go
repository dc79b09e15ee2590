// Teardowns that are in order, or of which we cannot be sure.
package operator

import (
	"context"
	"os"
	"sync"
	"testing"

	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes/fake"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

func TestCancelsInSlice(t *testing.T) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	var cancels []func()
	for range 2 {
		ctx, cancel := context.WithCancel(context.Background())
		cancels = append(cancels, cancel)
		go fixture.Manager(cfg).Start(ctx)
	}
	for _, cancel := range cancels {
		cancel()
	}
	t.Log(env.Stop())
}

func TestSubtestsCancel(t *testing.T) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer env.Stop()
	t.Run("one", func(t *testing.T) { go fixture.Manager(cfg).Start(t.Context()) })
}

func TestOtherEnvironment(t *testing.T) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	spare := &envtest.Environment{}
	t.Log(spare.Start())
	ctx, cancel := context.WithCancel(context.Background())
	go fixture.Manager(cfg).Start(ctx)
	t.Log(spare.Stop())
	cancel()
	t.Log(env.Stop())
}

func TestFakeClient(t *testing.T) {
	env := &envtest.Environment{}
	t.Log(env.Start())
	defer env.Stop()
	informers.NewSharedInformerFactory(fake.NewClientset(), 0).Start(t.Context().Done())
}

func TestOnce(t *testing.T) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	halt := sync.OnceFunc(cancel)
	go fixture.Manager(cfg).Start(ctx)
	halt()
	t.Log(env.Stop())
}

func TestExclusive(t *testing.T) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	if testing.Short() {
		t.Log(env.Stop())
		return
	}
	t.Cleanup(func() { t.Log(env.Stop()) })
	go fixture.Manager(cfg).Start(t.Context())
}

func TestStopAwaitsContext(t *testing.T) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go fixture.Manager(cfg).Start(ctx)
	go func() {
		<-ctx.Done()
		_ = env.Stop()
	}()
}

func TestMayUseExistingCluster(t *testing.T) {
	existing := os.Getenv("LIVE") != ""
	env := &envtest.Environment{UseExistingCluster: &existing}
	cfg, _ := env.Start()
	defer env.Stop()
	go fixture.Manager(cfg).Start(t.Context())
}

type closer interface{ Close() }

type runner struct{ cancel func() }

func (r runner) Close() { r.cancel() }

func TestThroughInterface(t *testing.T) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer env.Stop()
	ctx, cancel := context.WithCancel(context.Background())
	var c closer = runner{cancel}
	defer c.Close()
	go fixture.Manager(cfg).Start(ctx)
}

func setUp(t *testing.T, withManager bool) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer env.Stop()
	if withManager {
		go fixture.Manager(cfg).Start(t.Context())
	}
}

func TestNoManagerAsked(t *testing.T) { setUp(t, false) }

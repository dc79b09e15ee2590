// Plain tests that do not wait, or wait too late.
package operator

import (
	"context"
	"sync"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

func TestDeferred(t *testing.T) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer env.Stop() // want "without waiting"
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go fixture.Manager(cfg).Start(ctx)
}

func TestWaitsAfterStop(t *testing.T) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { _ = fixture.Manager(cfg).Start(ctx) })
	cancel()
	t.Log(env.Stop()) // want "without waiting"
	running.Wait()
}

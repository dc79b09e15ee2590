// Teardown waits for the manager, or does not cancel it, which is another rule's finding.
package operator

import (
	"context"
	"sync"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

func TestChannel(t *testing.T) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	ended := make(chan error, 1)
	t.Cleanup(func() { t.Log(<-ended, env.Stop()) })
	go func() { ended <- fixture.Manager(cfg).Start(t.Context()) }()
}

func TestGroup(t *testing.T) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer env.Stop()
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	running.Add(1)
	go func() {
		defer running.Done()
		_ = fixture.Manager(cfg).Start(ctx)
	}()
}

func TestNotCancelled(t *testing.T) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer env.Stop()
	go fixture.Manager(cfg).Start(t.Context())
}

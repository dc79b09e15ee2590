// The rows share one context, which is used after each Stop: its cancel cannot go ahead of that.
package rows

import (
	"context"
	"testing"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/harm/internal/standin"
	"example.com/fixtures/internal/fixture"
)

func TestKeepsTheContextForEachRow(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	for range 2 {
		env := &envtest.Environment{Config: standin.Config()}
		cfg, err := env.Start()
		if err != nil {
			t.Fatal(err)
		}
		mgr, err := ctrl.NewManager(cfg, fixture.Options())
		if err != nil {
			t.Fatal(err)
		}
		go func() { _ = mgr.Start(ctx) }()
		if err := env.Stop(); err != nil { // want "a manager"
			t.Error(err)
		}
		if ctx.Err() != nil {
			t.Error("the context has ended")
		}
	}
}

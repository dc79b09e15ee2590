package plain

import (
	"context"
	"testing"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

// The endless context holds a logger that exists only after Stop was deferred.
func TestLoggerContext(t *testing.T) {
	env := &envtest.Environment{ControlPlane: fixture.Loopback()}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer func() {
		if err := env.Stop(); err != nil {
			t.Error(err)
		}
	}()
	mgr := fixture.Manager(cfg)
	ctx := ctrl.LoggerInto(context.Background(), mgr.GetLogger())
	go func() { _ = mgr.Start(ctx) }()
	if err := fixture.Synced(t.Context(), mgr); err != nil {
		t.Fatal(err)
	}
}

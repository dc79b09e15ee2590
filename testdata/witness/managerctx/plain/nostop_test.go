package plain

import (
	"context"
	"testing"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/internal/fixture"
)

// The manager runs on Background in a cluster that the test does not stop, and outlives the test.
func TestNoStop(t *testing.T) {
	cfg := ctrl.GetConfigOrDie()
	mgr := fixture.Manager(cfg)
	go func() { _ = mgr.Start(context.Background()) }()
	if err := fixture.Synced(t.Context(), mgr); err != nil {
		t.Fatal(err)
	}
}

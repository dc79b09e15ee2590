// A wrapper from another package stops the environment without cancelling, ahead of the deferred cancel.
package operator

import (
	"context"
	"testing"

	"example.com/fixtures/envteststop/bad_cross_package_wrapper_stop/plane"
	"example.com/fixtures/internal/fixture"
)

func TestCacheFills(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	p := plane.Open(t)
	defer p.Close(t) // want "stopped while"

	mgr := fixture.Manager(p.Config)
	go func() { _ = mgr.Start(ctx) }()
	if err := fixture.Synced(ctx, mgr); err != nil {
		t.Fatal(err)
	}
}

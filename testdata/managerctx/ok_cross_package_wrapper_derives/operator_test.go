// The signal context goes to a wrapper in another package that derives and cancels its own.
package operator

import (
	"errors"
	"testing"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/internal/fixture"
	"example.com/fixtures/managerctx/ok_cross_package_wrapper_derives/rig"
)

func TestCacheFills(t *testing.T) {
	r, err := rig.Up(ctrl.SetupSignalHandler())
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(fixture.Synced(t.Context(), r.Manager), r.Down()); err != nil {
		t.Fatal(err)
	}
}

// Another package returns a teardown that cancels and then stops; its set-up error path stops before any start.
package operator

import (
	"errors"
	"testing"

	"example.com/fixtures/envteststop/ok_cross_package_teardown_closure/rig"
	"example.com/fixtures/internal/fixture"
)

func TestCacheFills(t *testing.T) {
	mgr, tearDown, err := rig.Up()
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(fixture.Synced(t.Context(), mgr), tearDown()); err != nil {
		t.Fatal(err)
	}
}

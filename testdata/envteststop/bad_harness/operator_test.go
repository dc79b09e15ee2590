package operator

import (
	"testing"

	"example.com/fixtures/envteststop/bad_harness/rig"
)

func TestRig(t *testing.T) {
	r, err := rig.Up()
	if err != nil {
		t.Fatal(err)
	}
	defer r.Down()
}

// A manager that serves several tests is not cancelled by the one that happens to start it.
package operator

import (
	"context"
	"testing"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/internal/fixture"
)

var mgr ctrl.Manager

func init() {
	go fixture.Manager(ctrl.GetConfigOrDie()).Start(context.Background()) // want "nothing cancels" nofix:"initialized"
}

func manager(t *testing.T) ctrl.Manager {
	t.Helper()
	if mgr == nil {
		mgr = fixture.Manager(ctrl.GetConfigOrDie())
		go mgr.Start(context.Background()) // want "nothing cancels" nofix:"first use"
	}
	return mgr
}

func TestFirst(t *testing.T) { t.Log(manager(t)) }

func TestSecond(t *testing.T) { t.Log(manager(t)) }

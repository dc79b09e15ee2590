// Two fixes in one function share one context, and a test with no Stop claims no hang.
package operator

import (
	"context"
	"testing"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

func TestTwo(t *testing.T) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer func() {
		t.Log(env.Stop())
	}()
	hub := fixture.Manager(cfg)
	go hub.Start(context.Background()) // want "Stop waits 20s"
	spoke := fixture.Manager(cfg)
	go spoke.Start(context.Background()) // want "Stop waits 20s"
}

func TestOwnCluster(t *testing.T) {
	mgr := fixture.Manager(ctrl.GetConfigOrDie())
	go func() {
		t.Log(mgr.Start(context.TODO())) // want "outlives the test"
	}()
}

func TestEndlessBaseContext(t *testing.T) {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{BaseContext: context.Background})
	if err != nil {
		t.Fatal(err)
	}
	go mgr.Start(context.TODO()) // want "outlives the test"
}

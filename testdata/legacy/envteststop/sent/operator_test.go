// A send on the stop channel ends the manager too.
package operator

import (
	"testing"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

func TestSend(t *testing.T) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	mgr, _ := ctrl.NewManager(cfg, ctrl.Options{})
	stop := make(chan struct{})
	go mgr.Start(stop)
	stop <- struct{}{}
	t.Log(env.Stop())
}

// The test ends the signal context as the kubelet would.
package operator

import (
	"os"
	"testing"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/internal/fixture"
)

func TestShutdown(t *testing.T) {
	go fixture.Manager(ctrl.GetConfigOrDie()).Start(ctrl.SetupSignalHandler())
	self, _ := os.FindProcess(os.Getpid())
	t.Log(self.Signal(os.Interrupt))
}

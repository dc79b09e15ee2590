// The only Stop waits in the manager's goroutine for a Start that never returns.
package suite

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

func TestSuite(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "controllers")
}

var _ = BeforeSuite(func() {
	env := &envtest.Environment{}
	cfg, err := env.Start() // want "behind a Start"
	Expect(err).NotTo(HaveOccurred())
	go func() {
		Expect(fixture.Manager(cfg).Start(ctrl.SetupSignalHandler())).To(Succeed())
		Expect(env.Stop()).To(Succeed())
	}()
})

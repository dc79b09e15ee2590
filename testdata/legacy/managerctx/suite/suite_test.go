// A suite runs its manager on the signal channel.
package suite

import (
	"testing"

	. "github.com/onsi/ginkgo"
	. "github.com/onsi/gomega"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

var env = &envtest.Environment{}

func TestSuite(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "controllers")
}

var _ = BeforeSuite(func() {
	cfg, err := env.Start()
	Expect(err).NotTo(HaveOccurred())
	mgr, err := ctrl.NewManager(cfg, ctrl.Options{})
	Expect(err).NotTo(HaveOccurred())
	go func() {
		Expect(mgr.Start(ctrl.SetupSignalHandler())).To(Succeed()) // want "nothing cancels"
	}()
})

var _ = AfterSuite(func() {
	Expect(env.Stop()).To(Succeed())
})

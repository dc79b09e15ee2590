// A Ginkgo v1 suite has no DeferCleanup, and its AfterSuite comes first in the file.
package suite

import (
	"testing"

	. "github.com/onsi/ginkgo"
	. "github.com/onsi/gomega"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

var env = &envtest.Environment{}

func TestSuite(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "controllers")
}

var _ = AfterSuite(func() {
	By("tearing down")
	Expect(env.Stop()).To(Succeed())
})

// The manager starts once for all specs.
var _ = BeforeSuite(func(done Done) {
	cfg, err := env.Start()
	Expect(err).NotTo(HaveOccurred())
	mgr := fixture.Manager(cfg)
	go func() {
		ctx := ctrl.SetupSignalHandler()
		Expect(mgr.Start(ctx)).To(Succeed()) // want "Stop waits 20s"
	}()
	close(done)
}, 60)

// A Ginkgo suite runs its manager on the signal context and hides the timeout by retrying Stop.
package suite

import (
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

var env = &envtest.Environment{ControlPlane: fixture.Loopback()}
var mgr ctrl.Manager

func TestSuite(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "controllers")
}

var _ = BeforeSuite(func() {
	cfg, err := env.Start()
	Expect(err).NotTo(HaveOccurred())
	mgr = fixture.Manager(cfg)
	go func() {
		defer GinkgoRecover()
		Expect(mgr.Start(ctrl.SetupSignalHandler())).To(Succeed()) // want "nothing cancels"
	}()
})

var _ = It("fills the cache", func(ctx SpecContext) {
	Expect(fixture.Synced(ctx, mgr)).To(Succeed())
})

var _ = AfterSuite(func() {
	var err error
	for attempt := range 3 {
		if err = env.Stop(); err == nil {
			break
		}
		GinkgoWriter.Printf("stop attempt %d: %v\n", attempt, err)
		time.Sleep(250 * time.Millisecond)
	}
	Expect(err).NotTo(HaveOccurred())
})

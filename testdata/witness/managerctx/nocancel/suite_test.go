// The suite's manager runs on Background, and the suite has nothing to cancel.
package nocancel

import (
	"context"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

var (
	env = &envtest.Environment{ControlPlane: fixture.Loopback()}
	mgr ctrl.Manager
)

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
		Expect(mgr.Start(context.Background())).To(Succeed())
	}()
})

var _ = It("fills the cache", func(spec SpecContext) {
	Expect(fixture.Synced(spec, mgr)).To(Succeed())
})

var _ = AfterSuite(func() {
	Expect(env.Stop()).To(Succeed())
})

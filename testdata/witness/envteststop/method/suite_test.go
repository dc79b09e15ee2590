// Stop is a cleanup, as a method value, and runs ahead of the cancel that was registered before it.
package method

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
	ctx, cancel := context.WithCancel(context.Background())
	DeferCleanup(cancel)
	cfg, err := env.Start()
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(env.Stop)
	mgr = fixture.Manager(cfg)
	go func() {
		defer GinkgoRecover()
		Expect(mgr.Start(ctx)).To(Succeed())
	}()
})

var _ = It("fills the cache", func(spec SpecContext) {
	Expect(fixture.Synced(spec, mgr)).To(Succeed())
})

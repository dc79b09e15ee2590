// A local Background in BeforeSuite hides the package context that AfterSuite cancels.
package suite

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
	env         = &envtest.Environment{ControlPlane: fixture.Loopback()}
	ctx, cancel = context.WithCancel(context.Background())
	mgr         ctrl.Manager
)

func TestSuite(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "controllers")
}

var _ = BeforeSuite(func() {
	cfg, err := env.Start()
	Expect(err).NotTo(HaveOccurred())
	mgr = fixture.Manager(cfg)
	ctx := context.Background()
	go func() {
		defer GinkgoRecover()
		Expect(mgr.Start(ctx)).To(Succeed()) // want "nothing cancels"
	}()
})

var _ = It("fills the cache", func() {
	Expect(fixture.Synced(ctx, mgr)).To(Succeed())
})

var _ = AfterSuite(func() {
	cancel()
	Expect(env.Stop()).To(Succeed())
})

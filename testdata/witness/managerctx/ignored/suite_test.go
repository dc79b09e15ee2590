// The manager runs on Background, although the suite has a context that AfterSuite cancels.
package ignored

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
	go func() {
		defer GinkgoRecover()
		Expect(mgr.Start(context.Background())).To(Succeed())
	}()
})

var _ = It("fills the cache", func() {
	Expect(fixture.Synced(ctx, mgr)).To(Succeed())
})

var _ = AfterSuite(func() {
	cancel()
	Expect(env.Stop()).To(Succeed())
})

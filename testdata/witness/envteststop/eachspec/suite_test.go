// Each spec starts a manager, and only the last one's cancel is called, behind Stop.
package eachspec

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
	env    = &envtest.Environment{ControlPlane: fixture.Loopback()}
	mgr    ctrl.Manager
	cancel context.CancelFunc
)

func TestSuite(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "controllers")
}

var _ = BeforeSuite(func() {
	_, err := env.Start()
	Expect(err).NotTo(HaveOccurred())
})

var _ = BeforeEach(func() {
	mgr = fixture.Manager(env.Config)
	var ctx context.Context
	ctx, cancel = context.WithCancel(context.Background())
	go func() {
		defer GinkgoRecover()
		Expect(mgr.Start(ctx)).To(Succeed())
	}()
})

var _ = It("fills the cache", func(spec SpecContext) {
	Expect(fixture.Synced(spec, mgr)).To(Succeed())
})

var _ = It("fills it again", func(spec SpecContext) {
	Expect(fixture.Synced(spec, mgr)).To(Succeed())
})

var _ = AfterSuite(func() {
	Expect(env.Stop()).To(Succeed())
	cancel()
})

// cancel is copied to a plain func variable, which AfterSuite calls behind a nil check before Stop.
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
	mgr         ctrl.Manager
	haltManager func()
)

func TestSuite(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "controllers")
}

var _ = BeforeSuite(func() {
	cfg, err := env.Start()
	Expect(err).NotTo(HaveOccurred())
	mgr = fixture.Manager(cfg)
	ctx, cancel := context.WithCancel(context.Background())
	haltManager = cancel
	go func() { _ = mgr.Start(ctx) }()
})

var _ = It("fills the cache", func(ctx SpecContext) {
	Expect(fixture.Synced(ctx, mgr)).To(Succeed())
})

var _ = AfterSuite(func() {
	if haltManager != nil {
		haltManager()
	}
	Expect(env.Stop()).To(Succeed())
})

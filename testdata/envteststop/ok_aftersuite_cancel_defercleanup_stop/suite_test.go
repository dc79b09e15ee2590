// Stop comes first in the source, but Ginkgo runs the suite's DeferCleanup after AfterSuite has cancelled.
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

var mgr ctrl.Manager
var cancel context.CancelFunc

func TestSuite(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "controllers")
}

var _ = BeforeSuite(func() {
	var ctx context.Context
	ctx, cancel = context.WithCancel(context.Background())
	env := &envtest.Environment{ControlPlane: fixture.Loopback()}
	cfg, err := env.Start()
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(env.Stop)

	mgr = fixture.Manager(cfg)
	go func() { _ = mgr.Start(ctx) }()
})

var _ = It("fills the cache", func(ctx SpecContext) {
	Expect(fixture.Synced(ctx, mgr)).To(Succeed())
})

var _ = AfterSuite(func() { cancel() })

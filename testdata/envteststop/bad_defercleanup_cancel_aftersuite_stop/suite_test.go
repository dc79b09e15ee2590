// BeforeSuite leaves cancel to DeferCleanup, which Ginkgo runs after the Stop in AfterSuite.
package suite

import (
	"context"
	"testing"

	g "github.com/onsi/ginkgo/v2"
	o "github.com/onsi/gomega"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

var env = &envtest.Environment{ControlPlane: fixture.Loopback()}
var mgr ctrl.Manager

func TestSuite(t *testing.T) {
	o.RegisterFailHandler(g.Fail)
	g.RunSpecs(t, "controllers")
}

var _ = g.BeforeSuite(func() {
	cfg, err := env.Start()
	o.Expect(err).NotTo(o.HaveOccurred())
	mgr = fixture.Manager(cfg)
	ctx, cancel := context.WithCancel(context.Background())
	g.DeferCleanup(cancel)
	go func() { _ = mgr.Start(ctx) }()
})

var _ = g.It("fills the cache", func(ctx g.SpecContext) {
	o.Expect(fixture.Synced(ctx, mgr)).To(o.Succeed())
})

var _ = g.AfterSuite(func() {
	o.Expect(env.Stop()).To(o.Succeed()) // want "stopped while"
})

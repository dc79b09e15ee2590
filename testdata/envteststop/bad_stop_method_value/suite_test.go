// Stop is registered as a method value after cancel; DeferCleanup runs the later one first.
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

func TestSuite(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "controllers")
}

var _ = BeforeSuite(func() {
	ctx, cancel := context.WithCancel(context.Background())
	DeferCleanup(cancel)

	env := &envtest.Environment{ControlPlane: fixture.Loopback()}
	cfg, err := env.Start()
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(env.Stop) // want "stopped while"

	mgr = fixture.Manager(cfg)
	go func() { _ = mgr.Start(ctx) }()
})

var _ = It("fills the cache", func(ctx SpecContext) {
	Expect(fixture.Synced(ctx, mgr)).To(Succeed())
})

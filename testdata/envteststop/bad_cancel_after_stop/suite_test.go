// AfterSuite tidies up with the context, stops the environment, and only then cancels.
package suite

import (
	"context"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

var (
	env    = &envtest.Environment{ControlPlane: fixture.Loopback()}
	ctx    context.Context
	cancel context.CancelFunc
	mgr    ctrl.Manager
)

func TestSuite(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "controllers")
}

var _ = BeforeSuite(func() {
	ctx, cancel = context.WithCancel(context.Background())
	cfg, err := env.Start()
	Expect(err).NotTo(HaveOccurred())
	mgr = fixture.Manager(cfg)
	go func() { _ = mgr.Start(ctx) }()
})

var _ = It("fills the cache", func() {
	Expect(fixture.Synced(ctx, mgr)).To(Succeed())
})

var _ = AfterSuite(func() {
	Expect(mgr.GetClient().DeleteAllOf(ctx, &corev1.Secret{}, client.InNamespace("default"))).To(Succeed())
	err := env.Stop() // want "stopped while"
	cancel()
	Expect(err).NotTo(HaveOccurred())
})

// AfterSuite cancels the manager and stops the API server while a runnable still has a write to make.
package racing

import (
	"context"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"example.com/fixtures/internal/fixture"
)

var (
	env       = &envtest.Environment{ControlPlane: fixture.Loopback()}
	ctx       context.Context
	cancel    context.CancelFunc
	mgr       manager.Manager
	lastWrite = make(chan error, 1)
)

func TestSuite(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "controllers")
	t.Log("last write:", <-lastWrite)
}

var _ = BeforeSuite(func() {
	cfg, err := env.Start()
	Expect(err).NotTo(HaveOccurred())
	mgr = fixture.Manager(cfg)
	Expect(mgr.Add(manager.RunnableFunc(flushOnShutdown))).To(Succeed())
	ctx, cancel = context.WithCancel(context.Background())
	go func() {
		defer GinkgoRecover()
		Expect(mgr.Start(ctx)).To(Succeed())
	}()
})

func flushOnShutdown(ctx context.Context) error {
	<-ctx.Done()
	time.Sleep(3 * time.Second)
	state := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "state"}}
	lastWrite <- mgr.GetClient().Create(context.WithoutCancel(ctx), state)
	return nil
}

var _ = It("fills the cache", func(spec SpecContext) {
	Expect(fixture.Synced(spec, mgr)).To(Succeed())
})

var _ = AfterSuite(func() {
	cancel()
	Expect(env.Stop()).To(Succeed())
})

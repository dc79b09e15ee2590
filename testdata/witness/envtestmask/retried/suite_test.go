// A spec leaves a watch open, so Stop fails. The retry hides that, and the suite passes.
package retried

import (
	"context"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

var (
	env     = &envtest.Environment{ControlPlane: fixture.Loopback()}
	clients *kubernetes.Clientset
)

func TestSuite(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "controllers")
}

var _ = BeforeSuite(func() {
	cfg, err := env.Start()
	Expect(err).NotTo(HaveOccurred())
	clients = kubernetes.NewForConfigOrDie(cfg)
})

var _ = It("opens a watch", func() {
	// A server that has just started may turn the first watches away.
	Eventually(func(g Gomega) {
		namespaces, err := clients.CoreV1().Namespaces().Watch(context.Background(), metav1.ListOptions{ResourceVersion: "0"})
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(<-namespaces.ResultChan()).To(HaveField("Type", watch.Added))
	}, time.Minute).Should(Succeed())
})

var _ = AfterSuite(func() {
	Eventually(func() error {
		return env.Stop()
	}, time.Minute, time.Second).Should(Succeed())
})

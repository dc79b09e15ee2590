// A Ginkgo suite starts an environment in BeforeSuite and has no teardown at all.
package suite

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

var env *envtest.Environment
var clients *kubernetes.Clientset

func TestSuite(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "api")
}

var _ = BeforeSuite(func() {
	env = &envtest.Environment{ControlPlane: fixture.Loopback()}
	cfg, err := env.Start() // want "outlive the tests"
	Expect(err).NotTo(HaveOccurred())
	clients = kubernetes.NewForConfigOrDie(cfg)
})

var _ = It("serves namespaces", func(ctx SpecContext) {
	_, err := clients.CoreV1().Namespaces().List(ctx, metav1.ListOptions{})
	Expect(err).NotTo(HaveOccurred())
})

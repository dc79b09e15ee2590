// Ginkgo v1 has no DeferCleanup.
package suite

import (
	"testing"

	. "github.com/onsi/ginkgo"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

var env = &envtest.Environment{}

func TestSuite(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "controllers")
}

var _ = BeforeSuite(func() {
	_, err := env.Start() // want "never stopped"
	Expect(err).NotTo(HaveOccurred())
})

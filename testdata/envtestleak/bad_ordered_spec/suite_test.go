// The first spec of an ordered container starts what the second uses.
package suite

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

func TestSuite(t *testing.T) { RunSpecs(t, "api") }

var _ = Describe("an upgrade", Ordered, func() {
	It("starts", func() {
		env := &envtest.Environment{}
		Expect(env.Start()).NotTo(BeNil()) // want "never stopped" nofix:"later specs"
	})
	It("goes on", func() {})
})

var _ = Describe("each spec", func() {
	var cfg *rest.Config
	BeforeEach(func() {
		env := &envtest.Environment{}
		cfg, _ = env.Start() // want "never stopped"
	})
	It("has its own", func() { Expect(cfg).NotTo(BeNil()) })
})

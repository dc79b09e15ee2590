// BeforeAll's cleanup runs after AfterAll, and the last spec's own cleanup does too.
package suite

import (
	"context"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

func TestSuite(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "controllers")
}

var _ = Describe("the controller", Ordered, func() {
	var env *envtest.Environment
	BeforeAll(func() {
		env = &envtest.Environment{}
		cfg, err := env.Start()
		Expect(err).NotTo(HaveOccurred())
		ctx, cancel := context.WithCancel(context.Background())
		DeferCleanup(cancel)
		go fixture.Manager(cfg).Start(ctx)
	})
	It("creates", func() {})
	AfterAll(func() {
		Expect(env.Stop()).To(Succeed()) // want "a manager"
	})
})

// Context and When are variables of Ginkgo's. The inner AfterEach stops before the outer one cancels.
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

var _ = When("the operator runs", func() {
	var ctx context.Context
	var cancel context.CancelFunc
	BeforeEach(func() { ctx, cancel = context.WithCancel(context.Background()) })
	AfterEach(func() { cancel() })

	Context("on an empty cluster", func() {
		env := &envtest.Environment{}
		JustBeforeEach(func() {
			cfg, err := env.Start()
			Expect(err).NotTo(HaveOccurred())
			go fixture.Manager(cfg).Start(ctx)
		})
		AfterEach(func() {
			Expect(env.Stop()).To(Succeed()) // want "a manager"
		})
		Specify("nothing happens", func() {})
	})
})

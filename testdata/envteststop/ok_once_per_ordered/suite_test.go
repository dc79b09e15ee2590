// The environment stops once, after the ordered container's AfterAll has cancelled its manager.
package suite

import (
	"context"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

func TestSuite(t *testing.T) { RunSpecs(t, "upgrades") }

func steps(env **envtest.Environment) {
	var cancel context.CancelFunc
	BeforeAll(func() {
		var ctx context.Context
		ctx, cancel = context.WithCancel(context.Background())
		go fixture.Manager((*env).Config).Start(ctx)
	})
	AfterAll(func() { cancel() })
	It("begins", func() {})
	It("goes on", func() {})
}

var _ = Describe("with a hook", func() {
	var env *envtest.Environment
	BeforeEach(OncePerOrdered, func() {
		env = &envtest.Environment{}
		Expect(env.Start()).NotTo(BeNil())
	})
	AfterEach(OncePerOrdered, func() { Expect(env.Stop()).To(Succeed()) })
	Context("step by step", Ordered, func() { steps(&env) })
})

var _ = Describe("with a cleanup", func() {
	var env *envtest.Environment
	BeforeEach(func() {
		env = &envtest.Environment{}
		Expect(env.Start()).NotTo(BeNil())
		DeferCleanup(env.Stop)
	}, OncePerOrdered)
	Context("step by step", Ordered, func() { steps(&env) })
})

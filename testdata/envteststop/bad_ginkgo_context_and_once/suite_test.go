// Ginkgo passes its own context ahead of a cleanup's arguments, and runs a OncePerOrdered hook ahead of BeforeAll's cleanups.
package suite

import (
	"context"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

func TestSuite(t *testing.T) { RunSpecs(t, "upgrades") }

var _ = It("registers a Stop that takes a context", func() {
	ctx, cancel := context.WithCancel(context.Background())
	DeferCleanup(cancel)
	env := &envtest.Environment{}
	Expect(env.Start()).NotTo(BeNil())
	DeferCleanup(func(_ context.Context, env *envtest.Environment) {
		Expect(env.Stop()).To(Succeed()) // want "a manager"
	}, NodeTimeout(time.Minute), env)
	go fixture.Manager(env.Config).Start(ctx)
})

var _ = Describe("an upgrade", func() {
	var env *envtest.Environment
	BeforeEach(OncePerOrdered, func() {
		env = &envtest.Environment{}
		Expect(env.Start()).NotTo(BeNil())
	})
	AfterEach(OncePerOrdered, func() {
		Expect(env.Stop()).To(Succeed()) // want "a manager"
	})
	Context("step by step", Ordered, func() {
		BeforeAll(func() {
			ctx, cancel := context.WithCancel(context.Background())
			DeferCleanup(cancel)
			go fixture.Manager(env.Config).Start(ctx)
		})
		It("begins", func() {})
		It("goes on", func() {})
	})
})

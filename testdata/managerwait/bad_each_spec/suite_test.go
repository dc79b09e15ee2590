// Each start gets a channel of its own.
package suite

import (
	"context"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

func TestSuite(t *testing.T) { RunSpecs(t, "controllers") }

var _ = Describe("a controller", func() {
	var env *envtest.Environment
	var cancel context.CancelFunc

	BeforeEach(func() {
		var ctx context.Context
		ctx, cancel = context.WithCancel(context.Background())
		env = &envtest.Environment{}
		Expect(env.Start()).NotTo(BeNil())
		go func() {
			Expect(fixture.Manager(env.Config).Start(ctx)).To(Succeed())
		}()
	})
	AfterEach(func() {
		cancel()
		Expect(env.Stop()).To(Succeed()) // want "without waiting"
	})

	It("runs", func() {})
	It("runs again", func() {})
})

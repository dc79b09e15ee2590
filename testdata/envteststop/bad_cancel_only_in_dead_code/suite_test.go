// Only specs that never run cancel ahead of Stop.
package suite

import (
	"context"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

var (
	env    = &envtest.Environment{}
	cancel context.CancelFunc
)

const early = false

func TestSuite(t *testing.T) { RunSpecs(t, "controllers") }

var _ = BeforeSuite(func() {
	var ctx context.Context
	ctx, cancel = context.WithCancel(context.Background())
	Expect(env.Start()).NotTo(BeNil())
	go fixture.Manager(env.Config).Start(ctx)
})

var _ = AfterSuite(func() {
	if early {
		cancel()
	}
	Expect(env.Stop()).To(Succeed()) // want "a manager"
})

func Testing(*testing.T) { cancel() }

var _ = Describe("the manager", func() {
	It("runs", func() {})
	It("is decorated", Pending, func() { cancel() })
	XContext("has a prefix", func() { AfterEach(func() { cancel() }) })
	DescribeTable("has rows", func(step func()) { step() }, Entry("runs", func() {}), XEntry("does not", func() { cancel() }))
})

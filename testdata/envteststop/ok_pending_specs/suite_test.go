// Each Stop under the running manager, and each endless start, is in a spec that never runs.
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

func TestSuite(t *testing.T) { RunSpecs(t, "controllers") }

var _ = BeforeSuite(func() {
	var ctx context.Context
	ctx, cancel = context.WithCancel(context.Background())
	Expect(env.Start()).NotTo(BeNil())
	go fixture.Manager(env.Config).Start(ctx)
})

var _ = AfterSuite(func() {
	cancel()
	Expect(env.Stop()).To(Succeed())
})

func stop() { Expect(env.Stop()).To(Succeed()) }

var _ = Describe("the manager", func() {
	It("runs", func() {})
	It("is decorated", Label("slow"), Pending, stop)
	XIt("has a prefix", stop)
	PSpecify("has the other", func() { go fixture.Manager(env.Config).Start(context.Background()) })
	Context("is a container", Pending, func() { It("holds one", stop) })
	PWhen("is another", func() { It("holds one", stop) })
	Context("has hooks but no spec that runs", func() {
		AfterEach(stop)
		XIt("waits", func() {})
	})
	XDescribeTable("is a table", stop, Entry("row"))
	DescribeTable("has no row that runs", stop, XEntry("row"), PEntry("row"), Entry("row", Pending))
	DescribeTableSubtree("has no subtree that runs", func() { It("holds one", stop) }, XEntry("row"))
	It("is skipped", func() {
		Skip("not yet")
		stop()
	})
})

// Each spec starts a manager of its own, and AfterEach cancels it.
package suite

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"example.com/fixtures/internal/fixture"
)

var _ = Describe("the controller", func() {
	var ctx context.Context
	var cancel context.CancelFunc

	BeforeEach(func() { ctx, cancel = context.WithCancel(context.Background()) })
	AfterEach(func() { cancel() })

	It("fills the cache", func() {
		mgr := fixture.Manager(env.Config)
		go func() { _ = mgr.Start(ctx) }()
		Expect(fixture.Synced(ctx, mgr)).To(Succeed())
	})
})

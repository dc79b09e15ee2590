// Specs in another file keep a cancel and never call it, so no fix fits in Stop's file.
package suite

import (
	"context"

	. "github.com/onsi/ginkgo/v2"

	"example.com/fixtures/internal/fixture"
)

var stopManager context.CancelFunc

var _ = Describe("the controller", func() {
	BeforeEach(func() {
		var ctx context.Context
		ctx, stopManager = context.WithCancel(context.Background())
		go fixture.Manager(env.Config).Start(ctx)
	})
	It("creates", func() {})
	It("deletes", func() {})
})

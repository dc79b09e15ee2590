// Each spec has an environment and a manager of its own, and a helper takes the context.
package suite

import (
	"context"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

func TestSuite(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "controllers")
}

func launch(ctx context.Context, mgr ctrl.Manager) {
	go func() { _ = mgr.Start(ctx) }()
}

var _ = Describe("the controller", func() {
	var env *envtest.Environment
	BeforeEach(func() {
		env = &envtest.Environment{}
		cfg, err := env.Start()
		Expect(err).NotTo(HaveOccurred())
		ctx := context.Background()
		launch(ctx, fixture.Manager(cfg)) // want "Stop waits 20s"
	})
	AfterEach(func() {
		for range 3 {
			if env.Stop() == nil {
				break
			}
		}
	})
	It("creates", func() {})
	It("deletes", func() {})
})

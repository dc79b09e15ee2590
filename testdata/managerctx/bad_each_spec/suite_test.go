// Every spec starts a manager through a helper, so each must cancel its own.
package suite

import (
	"context"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

var env = &envtest.Environment{}

func TestSuite(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "controllers")
}

var _ = BeforeSuite(func() { Expect(env.Start()).NotTo(BeNil()) })

var _ = AfterSuite(func() { Expect(env.Stop()).To(Succeed()) })

func startManager() {
	mgr := fixture.Manager(env.Config)
	go func() {
		_ = mgr.Start(context.Background()) // want "nothing cancels"
	}()
}

var _ = Describe("the controller", func() {
	It("creates", func() { startManager() })
	It("deletes", func() { startManager() })
})

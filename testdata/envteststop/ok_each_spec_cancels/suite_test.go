// AfterSuite has no cancel, because every spec in the sibling file cancels its own manager.
package suite

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

var env = &envtest.Environment{ControlPlane: fixture.Loopback()}

func TestSuite(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "controllers")
}

var _ = BeforeSuite(func() { Expect(env.Start()).NotTo(BeNil()) })

var _ = AfterSuite(func() { Expect(env.Stop()).To(Succeed()) })

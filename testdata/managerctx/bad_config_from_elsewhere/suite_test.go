// The manager's config is loaded, perhaps from envtest's kubeconfig: no hang is claimed, and the cancel still precedes Stop.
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

var env = &envtest.Environment{}

func TestSuite(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "controllers")
}

var _ = BeforeSuite(func() {
	Expect(env.Start()).NotTo(BeNil())
	go fixture.Manager(ctrl.GetConfigOrDie()).Start(context.TODO()) // want "outlives the test"
})

var _ = AfterSuite(func() {
	Expect(env.Stop()).To(Succeed())
})

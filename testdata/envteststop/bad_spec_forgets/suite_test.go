package suite

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

var env = &envtest.Environment{}

func TestSuite(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "controllers")
}

var _ = BeforeSuite(func() { Expect(env.Start()).NotTo(BeNil()) })

var _ = AfterSuite(func() {
	Expect(env.Stop()).To(Succeed()) // want "a manager"
})

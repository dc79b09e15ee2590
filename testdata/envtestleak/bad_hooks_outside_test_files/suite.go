// With the one AfterSuite here, no test file can stop the environment.
package conformance

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

var env *envtest.Environment

var _ = BeforeSuite(func() {
	env = &envtest.Environment{}
	Expect(env.Start()).NotTo(BeNil()) // want "never stopped"
})

var _ = AfterSuite(func() { By("tearing down") })

// Retries of Stop with Gomega and client-go.
package suite

import (
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

func TestSuite(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "controllers")
}

func started() *envtest.Environment {
	env := &envtest.Environment{}
	Expect(env.Start()).NotTo(BeNil())
	return env
}

var _ = It("polls a closure", func() {
	env := started()
	Eventually(func() error {
		// The first call may time out.
		return env.Stop() // want "is retried"
	}, time.Minute, time.Second).Should(Succeed())
})

var _ = It("polls the method", func() {
	env := started()
	Eventually(env.Stop).Should(Succeed()) // want "is retried"
})

var _ = It("backs off", func() {
	env := started()
	err := retry.OnError(retry.DefaultBackoff, func(error) bool { return true }, env.Stop) // want "is retried"
	Expect(err).NotTo(HaveOccurred())
})

var _ = It("discards", func() {
	_ = started().Stop() // want "is discarded"
})

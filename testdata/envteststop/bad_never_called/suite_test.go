// A Ginkgo v1 suite keeps its cancel and forgets it. Set-up can fail before there is one.
package suite

import (
	"context"
	"testing"

	. "github.com/onsi/ginkgo"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

var (
	env    *envtest.Environment
	cancel context.CancelFunc
)

func TestSuite(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "controllers")
}

var _ = BeforeSuite(func() {
	env = &envtest.Environment{}
	cfg, err := env.Start()
	Expect(err).NotTo(HaveOccurred())
	var ctx context.Context
	ctx, cancel = context.WithCancel(context.Background())
	go fixture.Manager(cfg).Start(ctx)
})

var _ = AfterSuite(func() {
	Eventually(func() error {
		return env.Stop() // want "a manager"
	}).Should(Succeed())
})

// The suite uses an existing cluster on request, and its own servers otherwise.
package suite

import (
	"context"
	"os"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

var env *envtest.Environment

func TestSuite(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "controllers")
}

var _ = BeforeSuite(func() {
	if os.Getenv("LIVE") != "" {
		env = &envtest.Environment{UseExistingCluster: new(true)}
	} else {
		env = &envtest.Environment{}
	}
	cfg, err := env.Start()
	Expect(err).NotTo(HaveOccurred())
	go func() {
		_ = fixture.Manager(cfg).Start(context.TODO()) // want "Stop waits 20s"
	}()
})

var _ = AfterSuite(func() {
	Expect(env.Stop()).To(Succeed())
})

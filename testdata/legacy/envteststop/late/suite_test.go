// The stop channel is closed after Stop, and a second close would panic.
package suite

import (
	"testing"

	. "github.com/onsi/ginkgo"
	. "github.com/onsi/gomega"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

var (
	env  = &envtest.Environment{}
	stop chan struct{}
)

func TestSuite(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "controllers")
}

var _ = BeforeSuite(func() {
	stop = make(chan struct{})
	cfg, err := env.Start()
	Expect(err).NotTo(HaveOccurred())
	mgr, err := ctrl.NewManager(cfg, ctrl.Options{})
	Expect(err).NotTo(HaveOccurred())
	go mgr.Start(stop)
})

var _ = AfterSuite(func() {
	Expect(env.Stop()).To(Succeed()) // want "a manager"
	close(stop)
})

// No test calls RunSpecs, so the hooks never run.
package suite

import (
	"context"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/internal/fixture"
)

func TestSuite(t *testing.T) {
	RegisterFailHandler(Fail)
	t.Log("the suite is switched off")
}

var _ = BeforeSuite(func() {
	go fixture.Manager(ctrl.GetConfigOrDie()).Start(context.Background())
})

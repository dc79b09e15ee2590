// Stop is deferred in a function that returns before TestMain calls os.Exit.
package api

import (
	"log"
	"os"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

var clients *kubernetes.Clientset

func TestMain(m *testing.M) { os.Exit(run(m)) }

func run(m *testing.M) int {
	env := &envtest.Environment{ControlPlane: fixture.Loopback()}
	cfg, err := env.Start()
	if err != nil {
		log.Print(err)
		return 1
	}
	defer func() {
		if err := env.Stop(); err != nil {
			log.Print(err)
		}
	}()
	clients = kubernetes.NewForConfigOrDie(cfg)
	return m.Run()
}

func TestNamespacesAreServed(t *testing.T) {
	if _, err := clients.CoreV1().Namespaces().List(t.Context(), metav1.ListOptions{}); err != nil {
		t.Fatal(err)
	}
}

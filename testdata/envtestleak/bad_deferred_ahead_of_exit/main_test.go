// TestMain defers Stop and then calls os.Exit, which runs no deferred call.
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

func TestMain(m *testing.M) {
	env := &envtest.Environment{ControlPlane: fixture.Loopback()}
	cfg, err := env.Start() // want "outlive the tests"
	if err != nil {
		log.Fatal(err)
	}
	defer func() {
		if err := env.Stop(); err != nil {
			log.Print(err)
		}
	}()
	clients = kubernetes.NewForConfigOrDie(cfg)
	os.Exit(m.Run())
}

func TestNamespacesAreServed(t *testing.T) {
	if _, err := clients.CoreV1().Namespaces().List(t.Context(), metav1.ListOptions{}); err != nil {
		t.Fatal(err)
	}
}

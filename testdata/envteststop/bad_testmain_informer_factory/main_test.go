// TestMain stops the environment in its body while an informer factory waits for a deferred cancel.
package informer

import (
	"context"
	"log"
	"testing"
	"time"

	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

var configMaps cache.SharedIndexInformer

func TestMain(m *testing.M) {
	env := &envtest.Environment{ControlPlane: fixture.Loopback()}
	cfg, err := env.Start()
	if err != nil {
		log.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	factory := informers.NewSharedInformerFactory(kubernetes.NewForConfigOrDie(cfg), 0)
	configMaps = factory.Core().V1().ConfigMaps().Informer()
	factory.Start(ctx.Done())

	m.Run()
	if err := env.Stop(); err != nil { // want "stopped while"
		log.Fatal(err)
	}
}

func TestCacheFills(t *testing.T) {
	if !cache.WaitForCacheSync(t.Context().Done(), configMaps.HasSynced) {
		t.Fatal("the cache did not sync")
	}
	time.Sleep(time.Second) // the watch opens just after the first list
}

// An integration set-up runs its informers and its controller on the test's context, which ends before Stop.
package integration

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

func TestCacheFills(t *testing.T) {
	env := &envtest.Environment{ControlPlane: fixture.Loopback()}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := env.Stop(); err != nil {
			t.Error(err)
		}
	})
	ctx := t.Context()
	clients := kubernetes.NewForConfigOrDie(cfg)

	factory := informers.NewSharedInformerFactory(clients, 0)
	secrets := factory.Core().V1().Secrets().Informer()
	_, controller := cache.NewInformerWithOptions(cache.InformerOptions{
		ListerWatcher: cache.NewListWatchFromClient(clients.CoreV1().RESTClient(), "configmaps", "", fields.Everything()),
		ObjectType:    &corev1.ConfigMap{},
		Handler:       cache.ResourceEventHandlerFuncs{},
	})
	factory.Start(ctx.Done())
	go controller.RunWithContext(ctx)

	if !cache.WaitForCacheSync(ctx.Done(), secrets.HasSynced, controller.HasSynced) {
		t.Fatal("the caches did not sync")
	}
	time.Sleep(time.Second) // the watches open just after the first lists
}

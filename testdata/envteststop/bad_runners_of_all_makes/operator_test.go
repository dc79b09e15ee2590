// An informer on a ListWatch, managers from a slice, and a late BaseContext.
package operator

import (
	"context"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

func TestListWatch(t *testing.T) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer env.Stop() // want "a cache or informer"
	pods := kubernetes.NewForConfigOrDie(cfg).CoreV1().Pods("")
	source := &cache.ListWatch{WatchFuncWithContext: pods.Watch}
	go cache.NewSharedInformer(source, &corev1.Pod{}, 0).RunWithContext(t.Context())
}

func TestSlice(t *testing.T) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	for _, mgr := range []ctrl.Manager{fixture.Manager(cfg)} {
		go mgr.Start(ctx)
	}
	t.Log(env.Stop()) // want "a manager"
}

func TestBaseContext(t *testing.T) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	base, cancel := context.WithCancel(context.Background())
	defer cancel()
	mgr, _ := ctrl.NewManager(cfg, ctrl.Options{BaseContext: func() context.Context { return base }})
	go mgr.Start(context.Background())
	t.Log(env.Stop()) // want "a manager"
}

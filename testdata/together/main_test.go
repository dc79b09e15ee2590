// One file with a defect for each rule about envtest.
package main

import (
	"context"
	"testing"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

func TestLate(t *testing.T) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer func() {
		t.Log(env.Stop()) // envteststop
	}()
	go fixture.Manager(cfg).Start(t.Context())
}

func TestEndless(t *testing.T) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer env.Stop()                                                                               // envtestmask
	go fixture.Manager(cfg).Start(context.Background())                                            // managerctx
	informers.NewSharedInformerFactory(kubernetes.NewForConfigOrDie(cfg), 0).Start(wait.NeverStop) // neverstop
}

func TestUnawaited(t *testing.T) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		t.Log(env.Stop()) // managerwait
	})
	go fixture.Manager(cfg).Start(t.Context())
}

func TestLeak(t *testing.T) {
	env := &envtest.Environment{}
	t.Log(env.Start()) // envtestleak
}

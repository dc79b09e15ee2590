// Environments that are stopped in roundabout ways.
package api

import (
	"log"
	"os"
	"sync"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

var (
	shared *envtest.Environment
	once   sync.Once
	all    []*envtest.Environment
)

func lazily() {
	once.Do(func() {
		shared = &envtest.Environment{}
		log.Print(shared.Start())
	})
}

func TestMain(m *testing.M) {
	code := 0
	defer func() { os.Exit(code) }()
	defer func() {
		for _, env := range all {
			log.Print(env.Stop())
		}
		if shared != nil {
			log.Print(shared.Stop())
		}
	}()
	code = m.Run()
}

func TestFirst(t *testing.T) { lazily() }

func TestSecond(t *testing.T) { lazily() }

func TestCollected(t *testing.T) {
	env := &envtest.Environment{}
	all = append(all, env)
	t.Log(env.Start())
}

func TestExistingCluster(t *testing.T) {
	env := envtest.Environment{UseExistingCluster: new(true)}
	t.Log(env.Start())
}

func TestAfterTheManager(t *testing.T) {
	env := &envtest.Environment{}
	cfg, err := env.Start()
	if err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = fixture.Manager(cfg).Start(t.Context())
		_ = env.Stop()
	}()
}

// An environment that serves several tests gets no cleanup in the test that happens to start it.
package api

import (
	"flag"
	"sync"
	"sync/atomic"
	"testing"

	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

var (
	cfg, kept *rest.Config
	once      sync.Once
	started   atomic.Bool
	pool      = map[string]string{}
	slow      = flag.Bool("slow", false, "")
)

func unlessSet(t *testing.T) {
	if cfg == nil {
		env := &envtest.Environment{}
		cfg, _ = env.Start() // want "never stopped" nofix:"first use"
		t.Log(cfg)
	}
}

func byOnce(t *testing.T) {
	once.Do(func() {
		env := &envtest.Environment{}
		t.Log(env.Start()) // want "never stopped" nofix:"first use"
	})
}

func byFlag(t *testing.T) {
	if started.Swap(true) {
		return
	}
	env := &envtest.Environment{}
	t.Log(env.Start()) // want "never stopped" nofix:"first use"
}

func fromPool(t *testing.T, name string) string {
	if host, ok := pool[name]; ok {
		return host
	}
	env := &envtest.Environment{}
	own, _ := env.Start() // want "never stopped" nofix:"first use"
	pool[name] = own.Host
	return own.Host
}

func TestLazy(t *testing.T) {
	unlessSet(t)
	byOnce(t)
	byFlag(t)
	fromPool(t, "hub")
}

func TestOnceFunc(t *testing.T) {
	sync.OnceFunc(func() {
		env := &envtest.Environment{}
		t.Log(env.Start()) // want "never stopped" nofix:"first use"
	})()
}

func TestFirstOfSeveral(t *testing.T) {
	env := &envtest.Environment{}
	kept, _ = env.Start() // want "never stopped" nofix:"outlives the test"
	t.Log(kept)
}

func TestReassigned(t *testing.T) {
	env := &envtest.Environment{}
	t.Log(env.Start()) // want "never stopped" nofix:"another environment"
	env = nil
}

func TestOnlyIfAsked(t *testing.T) {
	if !*slow {
		return
	}
	env := &envtest.Environment{}
	t.Log(env.Start()) // want "never stopped"
}

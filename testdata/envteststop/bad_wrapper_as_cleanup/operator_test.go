// One wrapper serves two tests, and only one of them has the order wrong.
package operator

import (
	"context"
	"log"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

type plane struct{ env *envtest.Environment }

func open() plane {
	p := plane{&envtest.Environment{}}
	log.Print(p.env.Start())
	return p
}

func (p plane) close() { log.Print(p.env.Stop()) }

func TestRight(t *testing.T) {
	p := open()
	t.Cleanup(p.close)
	go fixture.Manager(p.env.Config).Start(t.Context())
}

func TestWrong(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	t.Cleanup(cancel)
	p := open()
	t.Cleanup(p.close) // want "a manager"
	go fixture.Manager(p.env.Config).Start(ctx)
}

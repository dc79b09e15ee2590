// Two values of one type are two values.
package operator

import (
	"context"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

type rig struct {
	env    *envtest.Environment
	cancel context.CancelFunc
}

func newRig(t *testing.T) *rig {
	ctx, cancel := context.WithCancel(context.Background())
	r := &rig{&envtest.Environment{}, cancel}
	t.Log(r.env.Start())
	go fixture.Manager(r.env.Config).Start(ctx)
	return r
}

func (r *rig) Close() { r.cancel() }

func TestCancelsTheOther(t *testing.T) {
	hub, spoke := newRig(t), newRig(t)
	spoke.cancel()
	t.Log(spoke.env.Stop())
	t.Log(hub.env.Stop()) // want "a manager"
}

type closer interface{ Close() }

type logged struct{ closer }

func closeIt(c closer) { c.Close() }

func TestCancelsThroughAnEmbeddedInterface(t *testing.T) {
	r := newRig(t)
	closeIt(logged{r})
	t.Log(r.env.Stop())
}

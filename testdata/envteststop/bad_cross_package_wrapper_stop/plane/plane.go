// Package plane wraps a control plane and leaves cancelling to its caller.
package plane

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"example.com/fixtures/internal/fixture"
)

type Plane struct{ *envtest.Environment }

func Open(t *testing.T) *Plane {
	p := &Plane{&envtest.Environment{ControlPlane: fixture.Loopback()}}
	if _, err := p.Start(); err != nil {
		t.Fatal(err)
	}
	return p
}

func (p *Plane) Close(t *testing.T) {
	if err := p.Stop(); err != nil {
		t.Error(err)
	}
}

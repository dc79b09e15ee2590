// Package plane leaves stopping to its caller.
package plane

import (
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

type Plane struct{ env *envtest.Environment }

func Open() *Plane {
	p := &Plane{&envtest.Environment{}}
	if _, err := p.env.Start(); err != nil {
		panic(err)
	}
	return p
}

func (p *Plane) Close() error { return p.env.Stop() }

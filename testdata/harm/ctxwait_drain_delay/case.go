// The sleep begins once the context has ended, to let traffic move away: a select on that context never waits.
package gateway

import (
	"context"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/manager"
)

type Listener interface {
	SetReady(ready bool)
	Close() error
}

type Gateway struct{ Listener Listener }

func (g *Gateway) SetupWithManager(mgr manager.Manager) error { return mgr.Add(g) }

func (g *Gateway) Start(ctx context.Context) error {
	g.Listener.SetReady(true)
	<-ctx.Done()
	g.Listener.SetReady(false)
	// The load balancer needs a moment to see the failing probe.
	return g.drain(ctx)
}

func (g *Gateway) drain(ctx context.Context) error {
	for range 2 {
		time.Sleep(500 * time.Millisecond) // want "keep the wait short" nofix:"may have ended"
	}
	return g.Listener.Close()
}

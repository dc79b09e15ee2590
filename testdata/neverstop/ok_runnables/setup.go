// Runnables that end with their context, and a Start that is no Runnable.
package setup

import (
	"context"
	"errors"
	"net/http"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

type probes struct{ server *http.Server }

func (p *probes) Start(ctx context.Context) error {
	context.AfterFunc(ctx, func() { _ = p.server.Close() })
	return p.server.ListenAndServe()
}

type refresher struct{ reader client.Reader }

func (r refresher) Start(ctx context.Context) error {
	for range time.Tick(time.Minute) {
		if err := r.reader.List(ctx, &corev1.PodList{}); err != nil {
			return err
		}
	}
	return nil
}

// A Daemon has a Runnable's method, but is only called directly.
type Daemon struct{}

func (Daemon) Start(context.Context) error { select {} }

func RunDaemon(ctx context.Context) error { return Daemon{}.Start(ctx) }

func Register(mgr manager.Manager) error {
	return errors.Join(mgr.Add(&probes{}), mgr.Add(refresher{}))
}

// Runnables that their context's end does not stop.
package setup

import (
	"context"
	"errors"
	"net/http"
	"time"

	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"example.com/fixtures/neverstop/bad_runnables/beat"
)

type probes struct{ server *http.Server }

func (p *probes) NeedLeaderElection() bool { return false }

func (p *probes) Start(ctx context.Context) error {
	klog.FromContext(ctx).Info("serving")
	return p.server.ListenAndServe() // want "this Runnable"
}

func sweep(ctx context.Context) {
	for { // want "this Runnable"
		select {
		case <-ctx.Done():
			break
		case <-time.After(time.Minute):
		}
	}
}

func Register(mgr manager.Manager) error {
	return errors.Join(
		mgr.Add(beat.Beat{}), // want "this Runnable"
		mgr.Add(manager.RunnableFunc(func(ctx context.Context) error {
			sweep(ctx)
			return nil
		})),
	)
}

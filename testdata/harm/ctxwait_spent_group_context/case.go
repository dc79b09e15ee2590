// errgroup's context has taken the parameter's place and ends with Wait: a poll on it gives up at once, every time.
package shards

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type Store interface {
	Restart(ctx context.Context, shard string) error
	Healthy() bool
}

type Reconciler struct {
	Store  Store
	Shards []string
}

func (r *Reconciler) Reconcile(ctx context.Context, _ reconcile.Request) (reconcile.Result, error) {
	group, ctx := errgroup.WithContext(ctx)
	for _, shard := range r.Shards {
		group.Go(func() error { return r.Store.Restart(ctx, shard) })
	}
	if err := group.Wait(); err != nil {
		return reconcile.Result{}, err
	}
	err := wait.Poll(10*time.Millisecond, time.Minute, func() (bool, error) { // want "may be over by then" nofix:"may have ended"
		return r.Store.Healthy(), nil
	})
	return reconcile.Result{}, err
}

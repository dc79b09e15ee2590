// Package shapes waits in each way, in the steps of a reconciler.
package shapes

import (
	"context"
	"sync"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/ctxwait/shapes/slow"
)

type Reconciler struct {
	pause time.Duration
	stop  context.CancelFunc
}

func (r *Reconciler) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	steps := []func(context.Context) error{
		r.sleeps, r.sleepsOnATimer, r.sleepsBriefly, r.polls, r.backsOff, r.givesUp, r.detached, r.attached, r.imported, r.aside,
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

func ready(context.Context) (bool, error) { return true, nil }

func (r *Reconciler) imported(ctx context.Context) error {
	slow.Settle() // want `a sleep in slow.Settle ignores the context`
	slow.Settle()
	if err := slow.Await(ctx, ready); err != nil {
		return err
	}
	return slow.Await(context.TODO(), ready) // want `a poll in slow.Await runs on a context that shutdown never cancels`
}

func (r *Reconciler) aside(context.Context) error {
	new(sync.WaitGroup).Go(func() { time.Sleep(time.Minute) })
	go func() { time.Sleep(time.Minute) }()
	time.AfterFunc(time.Second, func() { time.Sleep(time.Minute) })
	return nil
}

// Nothing here makes this reconciler code.
func Migrate() { time.Sleep(time.Minute) }

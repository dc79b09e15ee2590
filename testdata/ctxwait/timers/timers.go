// Reconcilers and Runnables that wait on timers and tickers.
package timers

import (
	"context"
	"errors"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
)

type Reconciler struct{ Ready func() bool }

func (r *Reconciler) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	r.ranges()
	r.once()
	r.short(ctx)
	r.drains(ctx)
	go r.unawaited()
	return ctrl.Result{}, errors.Join(r.selects(time.After(time.Minute)), r.brief())
}

func (r *Reconciler) selects(deadline <-chan time.Time) error {
	for !r.Ready() {
		select { // want "this wait on timers ignores the context"
		case <-time.After(100 * time.Millisecond):
		case <-deadline:
			return errors.New("not ready")
		}
	}
	return nil
}

func (r *Reconciler) ranges() {
	for range time.Tick(time.Second) { // want "this wait on timers"
		if r.Ready() {
			return
		}
	}
}

func (r *Reconciler) once() {
	long, short := time.NewTimer(5*time.Second), time.NewTimer(time.Millisecond)
	<-long.C // want "this wait on timers"
	<-short.C
}

func (r *Reconciler) brief() error {
	ticker, deadline := time.NewTicker(10*time.Millisecond), time.NewTimer(500*time.Millisecond)
	for !r.Ready() {
		select {
		case <-ticker.C:
		case <-deadline.C:
			return errors.New("not ready")
		}
	}
	for range 5 {
		<-ticker.C
	}
	return nil
}

func (r *Reconciler) short(ctx context.Context) {
	for range time.Tick(50 * time.Millisecond) {
		if r.Ready() || context.Cause(ctx) != nil {
			return
		}
	}
}

func (r *Reconciler) drains(ctx context.Context) {
	timer := time.NewTimer(time.Minute)
	select {
	case <-timer.C:
	default:
	}
	select {
	case <-timer.C:
	case <-ctx.Done():
		if !timer.Stop() {
			<-timer.C
		}
	}
}

func (r *Reconciler) unawaited() {
	for range time.Tick(time.Second) {
		if r.Ready() {
			return
		}
	}
}

// Endless is neverstop's.
type Endless struct{ Renew func() error }

func (e Endless) Start(context.Context) error {
	for range time.Tick(time.Minute) {
		if err := e.Renew(); err != nil {
			return err
		}
	}
	return nil
}

type Late struct{}

func (Late) Start(ctx context.Context) error {
	ticker := time.NewTicker(time.Minute)
	for ctx.Err() == nil {
		<-ticker.C // want "this wait on timers"
	}
	return nil
}

package shapes

import (
	"context"
	"time"
)

func (r *Reconciler) sleeps(ctx context.Context) error {
	// The load balancer needs a moment.
	time.Sleep(2 * time.Second) // want `this sleep ignores the context, so it holds up shutdown`
	for range 3 {
		time.Sleep(r.pause) // want `this sleep`
	}
	drain()
	return ctx.Err()
}

func (r *Reconciler) sleepsOnATimer(ctx context.Context) error {
	<-time.After(10 * time.Second) // want `this sleep`
	select {
	case <-time.After(time.Minute): // want `this sleep`
	}
	select {
	case <-ctx.Done():
	case <-time.After(time.Minute):
	}
	return nil
}

func drain() {
	time.Sleep(time.Minute) // want `this sleep`
}

func (r *Reconciler) sleepsBriefly(ctx context.Context) error {
	time.Sleep(100 * time.Millisecond)
	time.Sleep(r.pause)
	backoff := time.Millisecond
	for range 4 {
		time.Sleep(backoff)
		backoff *= 2
	}
	for ctx.Err() == nil {
		time.Sleep(100 * time.Millisecond)
	}
	return nil
}

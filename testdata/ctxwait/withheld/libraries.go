package withheld

import (
	"context"
	"errors"
	"sync"
	"time"

	retry "github.com/avast/retry-go/v4"
	"github.com/cenkalti/backoff/v4"
	ctrl "sigs.k8s.io/controller-runtime"
)

type Retries struct {
	machine Machine
	mu      sync.Mutex
}

func (r *Retries) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	if err := retry.Do(r.machine.Flush, retry.Attempts(5), retry.Delay(time.Second)); err != nil { // want "this backoff"
		return ctrl.Result{}, err
	}
	if err := backoff.Retry(r.machine.Flush, backoff.NewExponentialBackOff()); err != nil { // want "this backoff"
		return ctrl.Result{}, err
	}
	if err := backoff.Retry(r.machine.Flush, backoff.NewExponentialBackOff()); err != nil { // want "this backoff" nofix:"taken for"
		return ctrl.Result{}, r.machine.Force()
	}
	if err := r.untilUp(ctx); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.untilUpLocked(ctx)
}

func (r *Retries) untilUp(ctx context.Context) error {
	timeout, tick := time.After(time.Minute), time.Tick(time.Second)
	for {
		select { // want "this wait on timers"
		case <-timeout:
			return errors.New("not up")
		case <-tick:
			if up, _ := isUp(); up {
				return nil
			}
		}
	}
}

func (r *Retries) untilUpLocked(ctx context.Context) error {
	timeout, tick := time.After(time.Minute), time.Tick(time.Second)
	r.mu.Lock()
	for {
		select { // want "this wait on timers" nofix:"skip work"
		case <-timeout:
			r.mu.Unlock()
			return errors.New("not up")
		case <-tick:
		}
	}
}

type Ranges struct{}

func (Ranges) Reconcile(_ context.Context, _ ctrl.Request) (ctrl.Result, error) {
	for range time.Tick(time.Second) { // want "this wait on timers" nofix:"is a range"
		if up, _ := isUp(); up {
			break
		}
	}
	return ctrl.Result{}, nil
}

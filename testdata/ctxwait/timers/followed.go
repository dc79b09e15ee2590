package timers

import (
	"context"
	"errors"
	"time"

	"github.com/avast/retry-go/v4"
	"github.com/cenkalti/backoff/v4"
	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
)

var (
	steady = backoff.WithMaxRetries(backoff.NewConstantBackOff(5*time.Second), 10)
	capped = wait.Backoff{Steps: 100, Duration: 100 * time.Millisecond, Factor: 2, Cap: 300 * time.Millisecond}
	root   = context.Background()
)

func policy() backoff.BackOff {
	b := backoff.NewExponentialBackOff()
	b.MaxElapsedTime = time.Minute
	return b
}

func policyOn(ctx context.Context) backoff.BackOff { return backoff.WithContext(policy(), ctx) }

func options() []retry.Option { return []retry.Option{retry.Delay(5 * time.Second)} }

func slowly() wait.Backoff { return wait.Backoff{Steps: 10, Duration: time.Second} }

func limited(parent context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(parent, time.Minute)
}

// Followed takes its policies and contexts from variables and helpers.
type Followed struct {
	Try   func() error
	Ready wait.ConditionWithContextFunc
}

func (f Followed) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	done := func() (bool, error) { return f.Try() == nil, nil }
	_ = backoff.Retry(f.Try, steady)   // want "this backoff"
	_ = backoff.Retry(f.Try, policy()) // want "this backoff"
	_ = backoff.Retry(f.Try, policyOn(ctx))
	_ = retry.Do(f.Try, options()...) // want "this backoff"
	_ = retry.Do(f.Try, append(options(), retry.Context(ctx))...)
	_ = retry.Do(f.Try, append(options(), retry.Attempts(9))...) // want "this backoff"
	_ = wait.ExponentialBackoff(slowly(), done)                  // want "this backoff"
	_ = wait.ExponentialBackoff(capped, done)

	detached, cancel := limited(root)
	defer cancel()
	_ = wait.PollUntilContextCancel(detached, time.Second, true, f.Ready) // want "this poll"
	attached, cancel := limited(ctx)
	defer cancel()
	_ = wait.PollUntilContextCancel(attached, time.Second, true, f.Ready)

	for range time.Tick(100 * time.Millisecond) {
		if err := f.Try(); err == nil || errors.Is(err, context.Canceled) {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

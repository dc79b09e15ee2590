package shapes

import (
	"context"
	"errors"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
)

func isUp() (bool, error) { return true, nil }

func (r *Reconciler) polls(ctx context.Context) error {
	err := wait.PollImmediate(time.Second, time.Minute, func() (bool, error) { // want `this poll takes no context`
		return ready(ctx)
	})
	if err != nil {
		return err
	}
	if err := wait.Poll(time.Second, r.pause, isUp); err != nil { // want `this poll`
		return err
	}
	return wait.PollInfinite(time.Second, isUp) // want `this poll`
}

var patient = wait.Backoff{Duration: time.Second, Factor: 2, Steps: 6}

func (r *Reconciler) backsOff(ctx context.Context) error {
	try := func() error { return nil }
	stretched := retry.DefaultBackoff
	stretched.Duration = time.Minute
	return errors.Join(
		wait.ExponentialBackoff(patient, isUp),           // want `this backoff takes no context`
		wait.ExponentialBackoff(stretched, isUp),         // want `this backoff`
		retry.OnError(patient, apierrors.IsTimeout, try), // want `this backoff`

		retry.OnError(retry.DefaultBackoff, apierrors.IsTimeout, try),
		retry.RetryOnConflict(patient, try),
		wait.ExponentialBackoff(wait.Backoff{Duration: time.Millisecond, Steps: 3}, isUp),
	)
}

func isWorthRetrying(ctx context.Context, err error) bool {
	return ctx.Err() == nil && apierrors.IsTimeout(err)
}

func (r *Reconciler) givesUp(ctx context.Context) error {
	try := func() error { return nil }
	whileAlive := func(error) bool { return ctx.Err() == nil }
	return errors.Join(
		retry.OnError(patient, whileAlive, try),
		retry.OnError(patient, func(err error) bool { return isWorthRetrying(ctx, err) }, try),
		wait.PollInfinite(time.Second, func() (bool, error) { return r.pause == 0, ctx.Err() }),
	)
}

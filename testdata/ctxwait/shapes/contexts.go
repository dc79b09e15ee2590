package shapes

import (
	"context"
	"errors"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

func (r *Reconciler) detached(ctx context.Context) error {
	bounded, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	if err := wait.PollUntilContextCancel(bounded, time.Second, true, ready); err != nil { // want `never cancels`
		return err
	}
	if err := wait.PollUntilContextCancel(context.WithoutCancel(ctx), time.Second, true, ready); err != nil { // want `never cancels`
		return err
	}
	return await(context.TODO())
}

func await(ctx context.Context) error {
	return wait.PollUntilContextTimeout(ctx, time.Second, time.Minute, true, ready) // want `never cancels`
}

func (r *Reconciler) attached(ctx context.Context) error {
	cleanup, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	var own context.Context
	own, r.stop = context.WithCancel(context.Background())
	return errors.Join(
		wait.PollUntilContextCancel(ctx, time.Second, true, ready),
		wait.PollUntilContextCancel(cleanup, time.Second, true, ready),
		wait.PollUntilContextTimeout(context.WithoutCancel(ctx), time.Second, time.Second, true, ready),
		wait.PollUntilContextCancel(own, time.Second, true, ready),
	)
}

func (r *Reconciler) Stop() { r.stop() }

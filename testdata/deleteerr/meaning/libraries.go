package meaning

import (
	"context"
	"log/slog"
	"time"

	retrygo "github.com/avast/retry-go/v4"
	"github.com/cenkalti/backoff/v4"
	"github.com/hashicorp/go-multierror"
	"go.uber.org/multierr"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func (r *Reconciler) AppendedInto(ctx context.Context, pods []corev1.Pod) (all error) {
	for i := range pods {
		if multierr.AppendInto(&all, r.Delete(ctx, &pods[i])) {
			continue
		}
		slog.Info("deleted")
	}
	return all
}

func (r *Reconciler) AppendedIntoAndLogged(ctx context.Context) {
	var all error
	multierr.AppendInto(&all, r.Delete(ctx, secret("key"))) // want "is lost"
	slog.Info("tried", "err", all)
}

func (r *Reconciler) Multierror(ctx context.Context) error {
	var all *multierror.Error
	all = multierror.Append(all, r.Delete(ctx, secret("key")))
	return all.ErrorOrNil()
}

func (r *Reconciler) InALiteral(ctx context.Context) error {
	errs := []error{r.Delete(ctx, secret("first")), r.Delete(ctx, secret("second"))}
	return utilerrors.NewAggregate(errs)
}

func (r *Reconciler) GroupReturned(ctx context.Context, parent *corev1.Pod) error {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return r.Delete(ctx, secret("first")) })
	group.Go(func() error { return r.Delete(ctx, secret("second")) })
	if err := group.Wait(); client.IgnoreNotFound(err) != nil {
		return err
	}
	return r.release(ctx, parent)
}

func (r *Reconciler) GroupLogged(ctx context.Context) error {
	var group errgroup.Group
	group.Go(func() error { return r.Delete(ctx, secret("key")) })
	if err := group.Wait(); err != nil { // want "this group's delete is lost" nofix:"only the first error"
		slog.Error("it remains", "err", err)
	}
	return nil
}

func (r *Reconciler) BackoffReturned(ctx context.Context) error {
	return backoff.Retry(func() error {
		return backoff.Permanent(r.Delete(ctx, secret("key")))
	}, backoff.WithContext(backoff.NewExponentialBackOff(), ctx))
}

func (r *Reconciler) BackoffDropped(ctx context.Context) {
	_ = backoff.Retry(func() error {
		return r.Delete(ctx, secret("key")) // want "is lost"
	}, backoff.WithContext(backoff.NewExponentialBackOff(), ctx))
}

func (r *Reconciler) RetryGoDropped(ctx context.Context) {
	_ = retrygo.Do(func() error {
		return retrygo.Unrecoverable(r.Delete(ctx, secret("key"))) // want "is lost"
	}, retrygo.Context(ctx))
}

func thrice(try func() error) (err error) {
	for range 3 {
		if err = try(); err == nil {
			break
		}
	}
	return err
}

func (r *Reconciler) OwnRetryDropped(ctx context.Context) {
	_ = thrice(func() error {
		return r.Delete(ctx, secret("key")) // want "is lost"
	})
}

type step struct{ *Reconciler }

func (s step) done(ctx context.Context) (bool, error) {
	return client.IgnoreNotFound(s.Delete(ctx, secret("key"))) == nil, nil // want "is lost"
}

func (r *Reconciler) PollOnAMethodValue(ctx context.Context) {
	_ = wait.PollUntilContextCancel(ctx, time.Second, true, step{r}.done)
}

// Package withheld has waits whose fix would do harm, beside look-alikes that keep theirs.
package withheld

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
)

func isUp() (bool, error) { return true, nil }

type Cancelled struct{}

func (Cancelled) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	ctx, cancel := context.WithCancel(ctx)
	ctrl.LoggerFrom(ctx).Info("waiting")
	cancel()
	return ctrl.Result{}, wait.Poll(time.Second, time.Minute, isUp) // want "this poll" nofix:"may have ended"
}

type ShortDeadline struct{}

func (ShortDeadline) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	ctrl.LoggerFrom(ctx).Info("waiting")
	defer cancel()
	return ctrl.Result{}, wait.Poll(time.Second, time.Minute, isUp) // want "deadline comes first" nofix:"may end before"
}

type LongDeadline struct{}

func (LongDeadline) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Hour)
	ctrl.LoggerFrom(ctx).Info("waiting")
	defer cancel()
	return ctrl.Result{}, wait.Poll(time.Second, time.Minute, isUp) // want "this poll"
}

type SpentInCaller struct{}

func (SpentInCaller) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	group, groupCtx := errgroup.WithContext(ctx)
	group.Go(func() error { return inGroup(groupCtx) })
	if err := group.Wait(); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, afterGroup(groupCtx)
}

func inGroup(ctx context.Context) error {
	return wait.Poll(time.Second, time.Minute, isUp) // want "this poll"
}

func afterGroup(ctx context.Context) error {
	return wait.Poll(time.Second, time.Minute, isUp) // want "this poll" nofix:"may have ended"
}

type NilContext struct{}

func (NilContext) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, givenNil(nil)
}

func givenNil(ctx context.Context) error {
	return wait.Poll(time.Second, time.Minute, isUp) // want "this poll" nofix:"may be nil"
}

type Drains struct{}

func (Drains) Start(ctx context.Context) error {
	<-ctx.Done()
	time.Sleep(5 * time.Second)
	time.Sleep(time.Minute) // want "keep the wait short" nofix:"may have ended"
	return drain(ctx)
}

func drain(ctx context.Context) error {
	time.Sleep(time.Second)
	time.Sleep(time.Minute) // want "this sleep" nofix:"may have ended"
	return nil
}

type DrainsInCase struct{ failed chan error }

func (d DrainsInCase) Start(ctx context.Context) error {
	select {
	case <-ctx.Done():
		time.Sleep(5 * time.Second)
		return nil
	case err := <-d.failed:
		time.Sleep(time.Second) // want "this sleep"
		return err
	}
}

type DrainsAfterHelper struct{ work chan int }

func (d DrainsAfterHelper) Start(ctx context.Context) error {
	d.serve(ctx)
	return wait.Poll(time.Second, time.Minute, isUp) // want "this poll" nofix:"may have ended"
}

func (d DrainsAfterHelper) serve(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-d.work:
		}
	}
}

type CleansUp struct{}

func (CleansUp) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	defer cleanUp(ctx)
	return ctrl.Result{}, nil
}

func cleanUp(ctx context.Context) error {
	return wait.Poll(time.Second, time.Minute, isUp) // want "this poll" nofix:"deferred"
}

type SharesRoot struct{ release func(context.Context) }

func (s SharesRoot) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	detached := context.Background()
	defer s.release(detached)
	return ctrl.Result{}, wait.PollUntilContextCancel(detached, time.Second, true, wait.ConditionFunc(isUp).WithContext()) // want "never cancels"
}

type DrainsAfterWorkers struct{ work func(context.Context) error }

func (d DrainsAfterWorkers) Start(ctx context.Context) error {
	var workers errgroup.Group
	workers.Go(func() error { return d.work(ctx) })
	err := workers.Wait()
	time.Sleep(time.Second) // want "keep the wait short" nofix:"may have ended"
	return err
}

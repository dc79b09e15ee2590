package withheld

import (
	"context"
	"errors"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
)

type Machine interface {
	Force() error
	Freeze() error
	Thaw() error
	Flush() error
	Sync(ctx context.Context) error
}

type Steps struct {
	machine Machine
	failed  bool
}

func (s *Steps) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	if err := s.forcedByCaller(ctx); err != nil {
		return ctrl.Result{}, s.machine.Force()
	}
	_ = s.ignoredByCaller(ctx)
	return ctrl.Result{}, errors.Join(s.logged(ctx), s.asked(ctx), s.swallowed(ctx), s.noted(ctx), s.rolledBack(ctx), s.flagged(ctx), s.paired(ctx), s.resumes(ctx))
}

func (s *Steps) logged(ctx context.Context) error {
	err := wait.Poll(time.Second, time.Minute, isUp) // want "this poll"
	switch {
	case apierrors.IsNotFound(err):
		return s.machine.Force()
	case err != nil:
		ctrl.LoggerFrom(ctx).Error(err, "not up")
		return fmt.Errorf("not up: %w", err)
	}
	return s.machine.Flush()
}

func (s *Steps) asked(ctx context.Context) error {
	if err := wait.Poll(time.Second, time.Minute, isUp); !wait.Interrupted(err) { // want "for a timeout" nofix:"taken for"
		return err
	}
	return nil
}

func (s *Steps) swallowed(ctx context.Context) error {
	if err := wait.Poll(time.Second, time.Minute, isUp); err != nil { // want "this poll"
		ctrl.LoggerFrom(ctx).Error(err, "not up")
	}
	return nil
}

func (s *Steps) noted(ctx context.Context) error {
	err := wait.Poll(time.Second, time.Minute, isUp) // want "this poll" nofix:"taken for"
	s.failed = err != nil
	return err
}

func (s *Steps) flagged(ctx context.Context) error {
	err := wait.Poll(time.Second, time.Minute, isUp) // want "this poll" nofix:"taken for"
	timedOut := err != nil
	if timedOut {
		return s.machine.Force()
	}
	return nil
}

func (s *Steps) rolledBack(ctx context.Context) (err error) {
	defer func() {
		if err != nil {
			_ = s.machine.Force()
		}
	}()
	return wait.Poll(time.Second, time.Minute, isUp) // want "this poll" nofix:"taken for"
}

func (s *Steps) forcedByCaller(ctx context.Context) error {
	return wait.Poll(time.Second, time.Minute, isUp) // want "this poll" nofix:"taken for"
}

func (s *Steps) ignoredByCaller(ctx context.Context) error {
	time.Sleep(time.Second) // want "this sleep" nofix:"not returned"
	return nil
}

func (s *Steps) paired(ctx context.Context) error {
	if err := s.machine.Freeze(); err != nil {
		return err
	}
	time.Sleep(time.Second) // want "still do what must follow" nofix:"skip work"
	return s.machine.Thaw()
}

func (s *Steps) resumes(ctx context.Context) error {
	if err := s.machine.Sync(ctx); err != nil {
		return err
	}
	time.Sleep(time.Second) // want "this sleep"
	return s.machine.Sync(ctx)
}

type FlushesAfterLoop struct{ machine Machine }

func (f FlushesAfterLoop) Start(ctx context.Context) error {
	for f.machine.Sync(ctx) == nil {
		time.Sleep(time.Second) // want "this sleep" nofix:"skip work"
	}
	return f.machine.Flush()
}

type FlushesInCase struct {
	machine Machine
	work    chan int
}

func (f FlushesInCase) Start(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return f.machine.Flush()
		case <-f.work:
			time.Sleep(time.Second) // want "this sleep" nofix:"skip work"
		}
	}
}

type FlushesOnItsTest struct{ machine Machine }

func (f FlushesOnItsTest) Start(ctx context.Context) error {
	for {
		if ctx.Err() != nil {
			return f.machine.Flush()
		}
		time.Sleep(time.Second) // want "this sleep"
	}
}

type NoContext struct{}

func (NoContext) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	pause()
	pauseOn(ctx)
	time.Sleep(time.Second) // want "or requeue$"
	return ctrl.Result{}, nil
}

func pause() {
	time.Sleep(time.Second) // want "give the function the caller's context" nofix:"no context"
}

func pauseOn(ctx context.Context) {
	time.Sleep(time.Second) // want "and the context$" nofix:"returns no error"
}

type StartsLate struct{ machine Machine }

func (s StartsLate) Start(ctx context.Context) error {
	time.Sleep(time.Second) // want "this sleep"
	return s.machine.Force()
}

type ForcesOnTimeout struct{ machine Machine }

func (f ForcesOnTimeout) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	err := wait.PollImmediate(time.Second, time.Minute, isUp) // want "this poll"
	if err != nil {
		return ctrl.Result{}, f.machine.Force()
	}
	return ctrl.Result{}, f.byDeadline(ctx)
}

func (f ForcesOnTimeout) byDeadline(parent context.Context) error {
	{
		parent, cancel := context.WithTimeout(context.Background(), time.Minute)
		defer cancel()
		if err := wait.PollUntilContextCancel(parent, time.Second, true, wait.ConditionFunc(isUp).WithContext()); err != nil { // want "never cancels" nofix:"taken for"
			return f.machine.Force()
		}
	}
	return nil
}

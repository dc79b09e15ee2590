// Contexts that something can end, or that come from code that is not in view.
package app

import (
	"context"
	"os"
	"time"

	"golang.org/x/sync/errgroup"
	ctrl "sigs.k8s.io/controller-runtime"
)

// Base may be replaced by an importer.
var Base = context.Background()

func FromImporter(mgr ctrl.Manager) error { return mgr.Start(Base) }

func FromCaller(ctx context.Context, mgr ctrl.Manager) error {
	if ctx == nil {
		ctx = context.Background()
	}
	return mgr.Start(ctx)
}

func OnSignal(mgr ctrl.Manager, interrupts <-chan os.Signal) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go func() {
		<-interrupts
		cancel()
	}()
	return mgr.Start(ctx)
}

func Briefly(mgr ctrl.Manager, work func()) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go func() { _ = mgr.Start(ctx) }()
	work()
}

func WithDeadline(mgr ctrl.Manager) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Hour)
	defer cancel()
	return mgr.Start(ctx)
}

func InGroup(mgr ctrl.Manager, watchdog func() error) error {
	group, ctx := errgroup.WithContext(context.Background())
	group.Go(watchdog)
	group.Go(func() error { return mgr.Start(ctx) })
	return group.Wait()
}

func Returned(mgr ctrl.Manager) context.CancelFunc {
	ctx, cancel := context.WithCancel(context.Background())
	go func() { _ = mgr.Start(ctx) }()
	return cancel
}

func Timed(mgr ctrl.Manager) error {
	ctx, cancel := context.WithCancel(context.Background())
	time.AfterFunc(time.Hour, cancel)
	return mgr.Start(ctx)
}

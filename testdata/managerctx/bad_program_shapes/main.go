// Ways in which a program comes to start a manager on a context that nothing ends.
package main

import (
	"context"
	"errors"

	"github.com/go-logr/logr"
	"golang.org/x/sync/errgroup"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
)

type starter interface {
	Start(context.Context) error
}

type operator = ctrl.Manager

var background = context.Background()

func main() {}

func DeferredCancel(mgr operator) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	return mgr.Start(ctx) // want "SIGTERM"
}

func WaitsOnOwnContext(mgr ctrl.Manager) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go func() {
		_ = mgr.Start(ctx) // want "SIGTERM"
	}()
	<-ctx.Done()
}

func MethodValue(mgr ctrl.Manager) error {
	start := mgr.Start
	return start(background) // want "SIGTERM"
}

func OwnInterface(mgr ctrl.Manager) error {
	var s starter = mgr
	return s.Start(context.TODO()) // want "SIGTERM"
}

func run[M ctrl.Manager](ctx context.Context, mgr M) error { return mgr.Start(ctx) }

func Generic(ctx context.Context, mgr ctrl.Manager) error {
	return errors.Join(
		run(ctx, mgr),
		run(klog.NewContext(context.TODO(), klog.Background()), mgr), // want "SIGTERM"
	)
}

func root() context.Context { return logr.NewContext(context.Background(), logr.Discard()) }

func FromResult(mgr ctrl.Manager) error {
	return mgr.Start(root()) // want "SIGTERM"
}

type server struct {
	ctx    context.Context
	cancel context.CancelFunc
}

func CancelNeverRead(mgr ctrl.Manager) error {
	s := &server{}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	return mgr.Start(s.ctx) // want "SIGTERM"
}

func WaitsForItsGroup(mgr ctrl.Manager) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	var group errgroup.Group
	group.Go(func() error {
		return mgr.Start(ctx) // want "SIGTERM"
	})
	return group.Wait()
}

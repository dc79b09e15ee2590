package shapes

import (
	"context"
	"errors"
	"time"

	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"example.com/fixtures/ctxwait/shapes/slow"
)

type janitor struct{}

func (janitor) Start(ctx context.Context) error {
	for ctx.Err() == nil {
		time.Sleep(time.Minute) // want `this sleep`
	}
	return nil
}

func Register(mgr manager.Manager) error {
	return errors.Join(
		mgr.Add(janitor{}),
		mgr.Add(slow.Warmer{}), // want `a sleep in slow.Warmer.Start`
		mgr.Add(manager.RunnableFunc(func(ctx context.Context) error {
			time.Sleep(time.Minute) // want `this sleep`
			return ctx.Err()
		})),
	)
}

func Work(queue workqueue.TypedInterface[string]) {
	if key, closed := queue.Get(); !closed {
		defer queue.Done(key)
		time.Sleep(time.Second) // want `this sleep`
	}
}

type warmUp struct{}

func (warmUp) Start(_ context.Context) error {
	time.Sleep(time.Minute) // want `this sleep`
	return nil
}

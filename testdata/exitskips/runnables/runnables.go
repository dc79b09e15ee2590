// Runnables that drain a server in a goroutine, and wait for it or not.
package runnables

import (
	"context"
	"net/http"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

type OnlyServes struct{ Server *http.Server }

var _ manager.Runnable = OnlyServes{}

func (r OnlyServes) Start(ctx context.Context) error {
	go func() { // want "the Runnable finishes"
		<-ctx.Done()
		_ = r.Server.Shutdown(context.Background())
	}()
	return r.Server.ListenAndServe()
}

type ByAfterFunc struct{ Server *http.Server }

var _ manager.Runnable = ByAfterFunc{}

func (r ByAfterFunc) Start(ctx context.Context) error {
	context.AfterFunc(ctx, func() { _ = r.Server.Shutdown(context.Background()) }) // want "the Runnable finishes"
	return r.Server.ListenAndServe()
}

type ByAMethod struct{ Server *http.Server }

var _ manager.Runnable = ByAMethod{}

func (r ByAMethod) Start(ctx context.Context) error {
	go r.drain(ctx) // want "the Runnable finishes"
	return r.Server.ListenAndServe()
}

func (r ByAMethod) drain(ctx context.Context) {
	<-ctx.Done()
	_ = r.Server.Shutdown(context.Background())
}

type OtherGroup struct{ Server *http.Server }

var _ manager.Runnable = OtherGroup{}

func (r OtherGroup) Start(ctx context.Context) error {
	var serving sync.WaitGroup
	serving.Go(func() { _ = r.Server.ListenAndServe() })
	go func() { // want "the Runnable finishes"
		<-ctx.Done()
		_ = r.Server.Shutdown(context.Background())
	}()
	serving.Wait()
	return nil
}

type JoinsByChannel struct{ Server *http.Server }

var _ manager.Runnable = JoinsByChannel{}

func (r JoinsByChannel) Start(ctx context.Context) error {
	idle := make(chan struct{})
	go func() {
		<-ctx.Done()
		_ = r.Server.Shutdown(context.Background())
		close(idle)
	}()
	err := r.Server.ListenAndServe()
	<-idle
	return err
}

type JoinsWithABound struct{ Server *http.Server }

var _ manager.Runnable = JoinsWithABound{}

func (r JoinsWithABound) Start(ctx context.Context) error {
	idle := make(chan error, 1)
	go func() {
		<-ctx.Done()
		idle <- r.Server.Shutdown(context.Background())
	}()
	err := r.Server.ListenAndServe()
	select {
	case err = <-idle:
	case <-time.After(time.Minute):
	}
	return err
}

type JoinsByContext struct{ Server *http.Server }

var _ manager.Runnable = JoinsByContext{}

func (r JoinsByContext) Start(ctx context.Context) error {
	drained, done := context.WithCancel(context.Background())
	go func() {
		defer done()
		<-ctx.Done()
		_ = r.Server.Shutdown(context.Background())
	}()
	err := r.Server.ListenAndServe()
	<-drained.Done()
	return err
}

type JoinsByGroup struct{ Server *http.Server }

var _ manager.Runnable = JoinsByGroup{}

func (r JoinsByGroup) Start(ctx context.Context) error {
	var group errgroup.Group
	group.Go(r.Server.ListenAndServe)
	group.Go(func() error {
		<-ctx.Done()
		return r.Server.Shutdown(context.Background())
	})
	return group.Wait()
}

type DrainsItself struct{ Server *http.Server }

var _ manager.Runnable = DrainsItself{}

func (r DrainsItself) Start(ctx context.Context) error {
	go func() { _ = r.Server.ListenAndServe() }()
	<-ctx.Done()
	return r.Server.Shutdown(context.Background())
}

type OnlyCloses struct{ Server *http.Server }

var _ manager.Runnable = OnlyCloses{}

func (r OnlyCloses) Start(ctx context.Context) error {
	go func() {
		<-ctx.Done()
		_ = r.Server.Close()
	}()
	return r.Server.ListenAndServe()
}

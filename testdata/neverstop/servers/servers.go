// Runnables whose servers their context's end stops, or does not.
package servers

import (
	"context"
	"net"
	"net/http"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

var _ manager.Runnable = BaseContext{}

type BaseContext struct{}

func (BaseContext) Start(ctx context.Context) error {
	server := &http.Server{BaseContext: func(net.Listener) context.Context { return ctx }}
	defer server.Close()
	return server.ListenAndServe() // want "this Runnable loops or serves"
}

type Listens struct{ Server *http.Server }

func (l Listens) Start(ctx context.Context) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer listener.Close()
	return l.Server.Serve(listener) // want "this Runnable loops or serves"
}

type Requests struct {
	Reader client.Reader
	Server *http.Server
}

func (r Requests) Start(ctx context.Context) error {
	if err := r.Reader.List(ctx, &corev1.SecretList{}); err != nil {
		return err
	}
	return r.Server.ListenAndServe() // want "this Runnable loops or serves"
}

type StopsOnlyItsInformer struct{ Pods cache.SharedInformer }

func (s StopsOnlyItsInformer) Start(ctx context.Context) error {
	go s.Pods.RunWithContext(ctx)
	return http.ListenAndServe("127.0.0.1:0", nil) // want "this Runnable loops or serves"
}

type InGroup struct{}

func (InGroup) Start(ctx context.Context) error {
	var group errgroup.Group
	group.Go(func() error { return http.ListenAndServe("127.0.0.1:0", nil) }) // want "this Runnable loops or serves"
	group.Go(func() error { <-ctx.Done(); return nil })
	return group.Wait()
}

type ClosesListener struct{}

func (ClosesListener) Start(ctx context.Context) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	go func() {
		<-ctx.Done()
		listener.Close()
	}()
	return http.Serve(listener, nil)
}

type ShutsDownInGroup struct{}

func (ShutsDownInGroup) Start(ctx context.Context) error {
	server := &http.Server{BaseContext: func(net.Listener) context.Context { return ctx }}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(server.ListenAndServe)
	group.Go(func() error { return server.ListenAndServeTLS("crt", "key") })
	group.Go(func() error { <-ctx.Done(); return server.Close() })
	return group.Wait()
}

type ShutsDownAfterSelect struct{}

func (ShutsDownAfterSelect) Start(ctx context.Context) error {
	server, failed := &http.Server{}, make(chan error, 1)
	go func() { failed <- server.ListenAndServe() }()
	select {
	case <-ctx.Done():
		server.Close()
		return <-failed
	case err := <-failed:
		return err
	}
}

type GivenListener struct{ Listener net.Listener }

func (g GivenListener) Start(ctx context.Context) error {
	context.AfterFunc(ctx, func() { g.Listener.Close() })
	return http.Serve(g.Listener, nil)
}

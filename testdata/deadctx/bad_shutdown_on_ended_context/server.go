// A Runnable hands Shutdown the context that has just ended, so requests in flight are not waited for.
package receiver

import (
	"context"
	"net/http"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/manager"
)

type Receiver struct{ Handler http.Handler }

var _ manager.Runnable = Receiver{}

func (r Receiver) Start(ctx context.Context) error {
	srv := &http.Server{Addr: "127.0.0.1:9292", Handler: r.Handler, ReadHeaderTimeout: 5 * time.Second}
	failed := make(chan error, 1)
	go func() { failed <- srv.ListenAndServe() }()

	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		return srv.Shutdown(ctx) // want "already ended"
	}
}

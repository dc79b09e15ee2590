// Interrupt functions of a run group, which the end of a context brings about, or does not.
package groups

import (
	"context"
	"log"
	"net/http"
	"time"

	"github.com/oklog/run"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

func EndedByTheContext(ctx context.Context, mgr manager.Manager, srv *http.Server) error {
	var group run.Group
	managing, stop := context.WithCancel(ctx)
	group.Add(func() error { return mgr.Start(managing) }, func(error) { stop() })
	group.Add(srv.ListenAndServe, func(error) {
		grace, cancel := context.WithTimeout(ctx, time.Second) // want "already ended"
		defer cancel()
		log.Print(srv.Shutdown(grace))
	})
	return group.Run()
}

func NoActorWaitsForIt(ctx context.Context, srv *http.Server, quit <-chan struct{}) error {
	var group run.Group
	group.Add(func() error { <-quit; return nil }, func(error) {})
	group.Add(srv.ListenAndServe, func(error) { log.Print(srv.Shutdown(ctx)) })
	return group.Run()
}

func OnlyAnInterruptEndsIt(mgr manager.Manager, srv *http.Server) error {
	var group run.Group
	ctx, stop := context.WithCancel(context.Background())
	group.Add(srv.ListenAndServe, func(error) { log.Print(srv.Shutdown(ctx)) })
	group.Add(func() error { return mgr.Start(ctx) }, func(error) { stop() })
	return group.Run()
}

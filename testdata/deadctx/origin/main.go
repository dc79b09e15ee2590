// The cleanup lies in another package, where a directive can excuse it.
package main

import (
	"net/http"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/deadctx/origin/drain"
)

func main() {
	server, ctx := &http.Server{}, ctrl.SetupSignalHandler()
	go func() {
		<-ctx.Done()
		drain.Excused(ctx, server)
	}()
	<-ctx.Done()
	drain.Plain(ctx, server) // want "already ended.*origin: drain.Plain, drain.go:8"
}

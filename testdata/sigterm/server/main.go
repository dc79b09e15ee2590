// A server for the cluster that drains on SIGINT alone.
package main

import (
	"context"
	"net/http"
	"os"
	"os/signal"

	"k8s.io/client-go/rest"
)

func main() {
	_, _ = rest.InClusterConfig()
	server := &http.Server{Addr: "127.0.0.1:0"}
	go server.ListenAndServe()
	quit := make(chan os.Signal, 1)
	signal.Notify(quit, os.Interrupt) // want "SIGINT is handled but not SIGTERM"
	<-quit
	_ = server.Shutdown(context.Background())
}

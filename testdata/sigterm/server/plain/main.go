// A server that has nothing to do with Kubernetes.
package main

import (
	"context"
	"net/http"
	"os"
	"os/signal"
)

func main() {
	server := &http.Server{Addr: "127.0.0.1:0"}
	go server.ListenAndServe()
	quit := make(chan os.Signal, 1)
	signal.Notify(quit, os.Interrupt)
	<-quit
	_ = server.Shutdown(context.Background())
}

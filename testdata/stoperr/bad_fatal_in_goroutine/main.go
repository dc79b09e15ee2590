// Shutdown makes ListenAndServe return, and the goroutine's Fatal then kills the process in mid-drain.
package main

import (
	"context"
	"log"
	"net/http"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	ctx := ctrl.SetupSignalHandler()
	srv := &http.Server{Addr: "127.0.0.1:8081", ReadHeaderTimeout: 5 * time.Second}

	go func() {
		if err := srv.ListenAndServe(); err != nil { // want "ErrServerClosed"
			log.Fatalf("serving: %v", err)
		}
	}()

	<-ctx.Done()
	grace, cancel := context.WithTimeout(context.Background(), 8*time.Second)
	defer cancel()
	if err := srv.Shutdown(grace); err != nil {
		log.Print(err)
	}
}

// ListenAndServe returns as soon as Shutdown begins, and main then ends with requests in flight.
package main

import (
	"context"
	"errors"
	"log"
	"net/http"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	ctx := ctrl.SetupSignalHandler()
	srv := &http.Server{Addr: "127.0.0.1:9443", ReadHeaderTimeout: 5 * time.Second}

	go func() { // want "finishes at shutdown"
		<-ctx.Done()
		grace, cancel := context.WithTimeout(context.Background(), 8*time.Second)
		defer cancel()
		if err := srv.Shutdown(grace); err != nil {
			log.Print(err)
		}
	}()

	if err := srv.ListenAndServe(); !errors.Is(err, http.ErrServerClosed) {
		log.Fatal(err)
	}
}

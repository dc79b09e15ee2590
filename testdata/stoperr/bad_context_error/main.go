// The signal context's error is returned after the wait, and is fatal.
package main

import (
	"context"
	"log"

	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	if err := run(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		log.Print(err)
	}
	<-ctx.Done()
	return ctx.Err() // want "context.Canceled" nofix:"not the server"
}

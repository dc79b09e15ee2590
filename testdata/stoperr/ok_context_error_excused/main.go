// The caller knows what context.Canceled means.
package main

import (
	"context"
	"errors"
	"log"

	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	if err := run(ctrl.SetupSignalHandler()); err != nil && !errors.Is(err, context.Canceled) {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	<-ctx.Done()
	return ctx.Err()
}

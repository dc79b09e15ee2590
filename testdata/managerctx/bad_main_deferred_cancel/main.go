// main defers the cancel and then blocks on the manager, so the cancel can never run.
package main

import (
	"context"
	"log"

	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	mgr, err := manager.New(&rest.Config{}, manager.Options{})
	if err != nil {
		return err
	}
	return mgr.Start(ctx) // want "SIGTERM"
}

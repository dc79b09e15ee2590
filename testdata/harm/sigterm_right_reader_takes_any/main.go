// The channel's reader stops the manager on whatever comes: adding SIGTERM is plainly right.
package main

import (
	"context"
	"log"
	"os"
	"os/signal"

	"sigs.k8s.io/controller-runtime/pkg/client/config"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

func main() {
	mgr, err := manager.New(config.GetConfigOrDie(), manager.Options{})
	if err == nil {
		err = run(mgr)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(mgr manager.Manager) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	received := make(chan os.Signal, 1)
	signal.Notify(received, os.Interrupt) // want "add syscall.SIGTERM"
	go func() {
		log.Printf("stopping on %v", <-received)
		cancel()
	}()
	return mgr.Start(ctx)
}

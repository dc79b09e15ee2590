// The signal ends a side task, and not the manager.
package main

import (
	"context"
	"log"
	"os"
	"os/signal"

	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	side, stop := signal.NotifyContext(ctx, os.Interrupt) // want "not SIGTERM" nofix:"not seen to stop"
	defer stop()
	go func() { <-side.Done(); log.Print("interrupted") }()
	log.Print(mgr.Start(ctx))
}

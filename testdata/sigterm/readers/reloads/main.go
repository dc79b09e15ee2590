// The reader asks for a reload, and would cancel only if its channel were closed.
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
	received := make(chan os.Signal, 1)
	signal.Notify(received, os.Interrupt) // want "not SIGTERM" nofix:"not seen to stop"
	reload := make(chan struct{}, 1)
	go func() {
		defer cancel()
		for range received {
			reload <- struct{}{}
		}
	}()
	go func() { <-reload; log.Print("reloading") }()
	log.Print(mgr.Start(ctx))
}

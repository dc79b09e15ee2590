// The reader stops on one signal only.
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
	signal.Notify(received, os.Interrupt) // want "not SIGTERM" nofix:"which signal"
	go func() {
		if sig := <-received; sig.String() == "interrupt" {
			cancel()
		}
	}()
	log.Print(mgr.Start(ctx))
}

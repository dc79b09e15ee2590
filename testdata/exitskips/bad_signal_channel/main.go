// Main returns on the signal itself, and a helper has started the manager.
package main

import (
	"context"
	"log"
	"os"
	"os/signal"
	"syscall"

	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	launch(ctx, mgr)
	<-signals
	cancel()
}

func launch(ctx context.Context, mgr ctrl.Manager) {
	go func() { log.Print(mgr.Start(ctx)) }() // want "main finishes"
}

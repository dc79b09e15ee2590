// A manager's program that listens for SIGINT alone, in several spellings.
package main

import (
	"context"
	"log"
	"os"
	"os/signal"
	"syscall"

	ctrl "sigs.k8s.io/controller-runtime"
)

var shutdown = []os.Signal{
	os.Interrupt, // Ctrl-C
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, os.Kill) // want `not SIGTERM`
	defer stop()
	ctx, stop = signal.NotifyContext(ctx, shutdown...) // want `not SIGTERM`
	defer stop()
	signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	log.Print(mgr.Start(ctx))
}

// The list is not followed to its end.
package main

import (
	"context"
	"log"
	"os"
	"os/signal"
	"syscall"

	ctrl "sigs.k8s.io/controller-runtime"
)

var mgr ctrl.Manager

func main() {
	wanted := []os.Signal{os.Interrupt}
	if os.Getenv("POD") != "" {
		wanted = append(wanted, syscall.SIGTERM)
	}
	ctx, stop := signal.NotifyContext(context.Background(), wanted...)
	defer stop()
	log.Print(mgr.Start(ctx))
}

// Another call registers SIGTERM.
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
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	ctx, stop := signal.NotifyContext(context.Background(), []os.Signal{syscall.SIGTERM}...)
	defer stop()
	log.Print(mgr.Start(ctx))
}

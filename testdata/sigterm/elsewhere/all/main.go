// A call that lists no signal gets them all.
package main

import (
	"context"
	"log"
	"os"
	"os/signal"

	ctrl "sigs.k8s.io/controller-runtime"
)

var mgr ctrl.Manager

func main() {
	signal.Notify(make(chan os.Signal, 1))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	log.Print(mgr.Start(ctx))
}

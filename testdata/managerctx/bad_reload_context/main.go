// The only signal context in scope ends on SIGHUP, so the manager gets one of its own.
package main

import (
	"context"
	"log"
	"os/signal"
	"syscall"

	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	reload, stop := signal.NotifyContext(context.Background(), syscall.SIGHUP)
	defer stop()
	context.AfterFunc(reload, func() { log.Print("reloading") })
	log.Print(mgr.Start(context.Background())) // want "SetupSignalHandler"
}

// SetupSignalHandler registers SIGTERM.
package main

import (
	"log"
	"os"
	"os/signal"

	ctrl "sigs.k8s.io/controller-runtime"
)

var mgr ctrl.Manager

func main() {
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	log.Print(mgr.Start(ctrl.SetupSignalHandler()))
}

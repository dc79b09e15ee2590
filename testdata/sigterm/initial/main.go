// A package variable holds the first context.
package main

import (
	"log"

	ctrl "sigs.k8s.io/controller-runtime"
)

var (
	mgr     ctrl.Manager
	running = ctrl.SetupSignalHandler()
)

func main() {
	log.Print(running.Err(), mgr.Start(ctrl.SetupSignalHandler())) // want `runs a second time`
}

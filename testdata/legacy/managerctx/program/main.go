// A program gives its manager a channel that is never closed.
package main

import (
	"log"

	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	stop := make(chan struct{})
	if err := mgr.Start(stop); err != nil { // want "SIGTERM"
		log.Fatal(err)
	}
}

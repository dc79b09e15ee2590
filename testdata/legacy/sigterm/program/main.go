// SetupSignalHandler gives a stop channel.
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
	go mgr.GetCache().WaitForCacheSync(ctrl.SetupSignalHandler())
	log.Print(mgr.Start(ctrl.SetupSignalHandler())) // want `runs a second time`
}

// The manager runs in a goroutine and main returns on the signal, before the manager has drained.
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
	ctx := ctrl.SetupSignalHandler()

	ended := make(chan error, 1)
	go func() { // want "finishes at shutdown"
		ended <- mgr.Start(ctx)
	}()

	select {
	case err := <-ended:
		if err != nil {
			log.Fatal(err)
		}
	case <-ctx.Done():
		log.Print("signal received, leaving")
	}
}

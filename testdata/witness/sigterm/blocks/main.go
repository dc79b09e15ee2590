// SIGTERM ends the manager's goroutine, and main goes on waiting.
package main

import (
	"log"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/witness/internal/busy"
)

func main() {
	mgr := busy.Manager()
	go func() {
		if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
			log.Print(err)
		}
	}()
	select {}
}

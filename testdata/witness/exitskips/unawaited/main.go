// Main returns on the signal, while the manager drains.
package main

import (
	"log"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/witness/internal/busy"
)

func main() {
	ctx := ctrl.SetupSignalHandler()
	mgr := busy.Manager()
	go func() { log.Print(mgr.Start(ctx)) }()
	<-ctx.Done()
}

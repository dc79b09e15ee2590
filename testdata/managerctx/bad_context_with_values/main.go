// The signal context lacks the logger that the manager's own carries.
package main

import (
	"context"
	"log"

	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	ctx := ctrl.SetupSignalHandler()
	context.AfterFunc(ctx, func() { log.Print("stopping") })
	log.Print(mgr.Start(ctrl.LoggerInto(context.Background(), ctrl.Log))) // want "own signal handler" nofix:"carries values"
}

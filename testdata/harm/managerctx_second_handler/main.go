// The program sets up the signal handler through sync.OnceValue: a second, direct call panics.
package main

import (
	"context"
	"log"
	"sync"

	ctrl "sigs.k8s.io/controller-runtime"
)

var shutdown = sync.OnceValue(ctrl.SetupSignalHandler)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err == nil {
		err = run(mgr)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(mgr ctrl.Manager) error {
	context.AfterFunc(shutdown(), func() { log.Print("shutting down") })
	return mgr.Start(context.Background()) // want "own signal handler" nofix:"handles signals already"
}

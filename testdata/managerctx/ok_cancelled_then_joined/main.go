// The manager runs on a context of its own, which main cancels on the signal before it waits for it.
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
	signalled := ctrl.SetupSignalHandler()
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- mgr.Start(ctx) }()
	select {
	case <-signalled.Done():
		cancel()
		log.Print(<-ended)
	case err := <-ended:
		log.Fatal(err)
	}
}

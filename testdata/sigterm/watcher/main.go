// Another goroutine ends the process on the signal.
package main

import (
	"os"

	ctrl "sigs.k8s.io/controller-runtime"
)

var mgr ctrl.Manager

func main() {
	ctx := ctrl.SetupSignalHandler()
	go mgr.Start(ctx)
	go func() {
		<-ctx.Done()
		leave()
	}()
	select {}
}

func leave() { os.Exit(0) }

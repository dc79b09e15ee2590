// The exit only bounds the drain.
package main

import (
	"log"
	"os"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	ctx := ctrl.SetupSignalHandler()
	go func() {
		<-ctx.Done()
		time.Sleep(time.Minute)
		os.Exit(1)
	}()
	if err := mgr.Start(ctx); err != nil {
		log.Fatal(err)
	}
	<-ctx.Done()
	os.Exit(0)
}

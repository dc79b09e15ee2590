// main blocks for ever, but a goroutine ends the process.
package main

import (
	"os"

	"k8s.io/client-go/tools/cache"
	ctrl "sigs.k8s.io/controller-runtime"
)

var pods cache.SharedInformer

func main() {
	ctx := ctrl.SetupSignalHandler()
	go func() {
		pods.RunWithContext(ctx)
		os.Exit(0)
	}()
	select {}
}

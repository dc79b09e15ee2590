// The manager runs on the signal's stop channel, and main outlives it.
package main

import (
	ctrl "sigs.k8s.io/controller-runtime"
)

var mgr ctrl.Manager

func main() {
	go mgr.Start(ctrl.SetupSignalHandler()) // want `main blocks for ever`
	select {}
}

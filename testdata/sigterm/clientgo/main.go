// A plain client-go controller, with renamed imports and a function value.
package main

import (
	"os"
	sig "os/signal"

	"k8s.io/client-go/informers"
)

var factory informers.SharedInformerFactory

func main() {
	notify, wanted := sig.Notify, os.Interrupt
	interrupted, stop := make(chan os.Signal, 1), make(chan struct{})
	notify(interrupted, wanted) // want `not SIGTERM`
	factory.Start(stop)
	<-interrupted
	close(stop)
}

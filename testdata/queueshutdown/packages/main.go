// Where this package completes the evidence, the finding stands at its call.
package main

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/queueshutdown/packages/work"
)

func main() {
	ctx := ctrl.SetupSignalHandler()
	work.NewPrivate().Start() // reported in work
	work.NewPublic().Start()  // want `never shut down`

	closed := work.NewQueue()
	defer work.Close(closed)
	go work.Drain(closed)

	open := work.NewQueue() // want `never shut down`
	go work.Drain(open)
	<-ctx.Done()
}

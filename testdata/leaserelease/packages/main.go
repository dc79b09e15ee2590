// The importer completes the evidence.
package main

import (
	"log"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/leaserelease/packages/operator"
)

func main() {
	log.Print(operator.Run(ctrl.SetupSignalHandler())) // want `keeps its lease`
}

// This program's context does not.
package main

import (
	"context"
	"log"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/sigterm/library/operator"
)

var mgr ctrl.Manager

func main() {
	log.Print(operator.Standalone(mgr))                     // reported in operator
	log.Print(operator.Embedded(context.Background(), mgr)) // want `not SIGTERM`
}

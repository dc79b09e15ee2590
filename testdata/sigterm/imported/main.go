// The importer makes the second call.
package main

import (
	"log"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/sigterm/imported/shutdown"
)

var mgr ctrl.Manager

func main() {
	log.Print(shutdown.Context().Err())
	log.Print(mgr.Start(shutdown.Context())) // want `runs a second time.*origin: shutdown.Context, shutdown.go:10`
}

// The process would outlive a signal context, so there is no fix.
package main

import (
	"context"
	"log"
	"net/http"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/internal/fixture"
)

func main() {
	mgr := fixture.Manager(ctrl.GetConfigOrDie())
	go func() {
		log.Print(mgr.Start(context.Background())) // want "SIGTERM"
	}()
	log.Fatal(http.ListenAndServe("localhost:8080", nil))
}

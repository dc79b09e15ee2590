// Clean-up after Start still needs a live context, so only Start gets the signal context.
package main

import (
	"context"
	"log"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/internal/fixture"
)

func main() {
	ctx := context.Background()
	mgr := fixture.Manager(ctrl.GetConfigOrDie())
	if err := mgr.Start(ctx); err != nil { // want "SIGTERM"
		log.Print(err)
	}
	log.Print(mgr.GetClient().DeleteAllOf(ctx, &corev1.Secret{}))
}

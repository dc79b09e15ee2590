// The program's one context is Background, so SIGTERM kills the process in mid-reconcile.
package main

import (
	"context"
	"log"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/witness/internal/busy"
)

func main() {
	ctx := ctrl.LoggerInto(context.Background(), ctrl.Log)
	mgr := busy.Manager()
	if err := mgr.GetAPIReader().List(ctx, &corev1.NamespaceList{}); err != nil {
		log.Fatal(err)
	}
	if err := mgr.Start(ctx); err != nil {
		log.Fatal(err)
	}
}

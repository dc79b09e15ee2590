// SetupSignalHandler is called twice.
package main

import (
	"log"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/witness/internal/busy"
)

func main() {
	ctx := ctrl.SetupSignalHandler()
	mgr := busy.Manager()
	if err := mgr.GetAPIReader().List(ctx, &corev1.NamespaceList{}); err != nil {
		log.Fatal(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}

// The signal context is set up, but the manager runs on TODO, so SIGTERM is swallowed.
package main

import (
	"context"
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
	if err := mgr.Start(context.TODO()); err != nil {
		log.Fatal(err)
	}
}

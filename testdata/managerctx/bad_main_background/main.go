// A program runs its manager on Background, so SIGTERM kills it in mid-reconcile.
package main

import (
	"context"
	"log/slog"
	"os"

	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		slog.Error("cannot build the manager", "err", err)
		os.Exit(1)
	}
	if err := mgr.Start(context.Background()); err != nil { // want "nothing cancels"
		slog.Error("manager failed", "err", err)
		os.Exit(1)
	}
}

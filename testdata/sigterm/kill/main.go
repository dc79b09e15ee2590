// SIGKILL in place of SIGTERM.
package main

import (
	"context"
	"os"
	"os/signal"

	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Kill) // want "SIGKILL cannot be caught"
	defer stop()
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	_ = mgr.Start(ctx)
}

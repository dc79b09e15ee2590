// The signal context in scope served the migration and has been stopped: a manager on it would end at once.
package main

import (
	"context"
	"log"
	"os"
	"os/signal"
	"syscall"

	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err == nil {
		err = run(mgr)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(mgr ctrl.Manager) error {
	setup, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := migrate(setup)
	stop()
	if err != nil {
		return err
	}
	return mgr.Start(context.Background()) // want "nothing cancels" nofix:"may have ended"
}

func migrate(ctx context.Context) error {
	log.Print("migrating stored versions")
	return ctx.Err()
}

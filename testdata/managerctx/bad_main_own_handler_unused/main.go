package main

import (
	"context"
	"log"
	"os"
	"os/signal"
	"syscall"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/internal/fixture"
)

func main() {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		cancel()
	}()
	mgr := fixture.Manager(ctrl.GetConfigOrDie())
	go func() { log.Print(fixture.Synced(ctx, mgr)) }()
	if err := mgr.Start(context.TODO()); err != nil { // want `SIGTERM ends the process`
		log.Fatal(err)
	}
}

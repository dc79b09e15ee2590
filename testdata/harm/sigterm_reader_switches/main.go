// The channel's reader acts on the two signals that it knows: with SIGTERM only listed, the process would outlive it.
package main

import (
	"context"
	"log"
	"os"
	"os/signal"
	"syscall"

	"sigs.k8s.io/controller-runtime/pkg/client/config"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

func main() {
	mgr, err := manager.New(config.GetConfigOrDie(), manager.Options{})
	if err == nil {
		err = run(mgr)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(mgr manager.Manager) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	received := make(chan os.Signal, 1)
	signal.Notify(received, syscall.SIGHUP, syscall.SIGINT) // want "make sure that the program stops" nofix:"which signal"
	go func() {
		for sig := range received {
			switch sig {
			case syscall.SIGHUP:
				log.Print("reopening the audit log")
			case syscall.SIGINT:
				cancel()
			}
		}
	}()
	return mgr.Start(ctx)
}

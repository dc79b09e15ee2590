// A program that asks for SIGTERM, and may then block on something else.
package main

import (
	"context"
	"net/http"
	"os"
	"os/signal"
	"syscall"

	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/leaderelection"
)

var pods cache.SharedInformer

func main() {
	switch os.Args[1] {
	case "standby":
		standby()
	case "serves":
		serves()
	case "selects":
		selects()
	case "prepares":
		prepares()
	}
}

func elect() <-chan struct{} {
	elected := make(chan struct{})
	go leaderelection.RunOrDie(context.Background(), leaderelection.LeaderElectionConfig{Callbacks: leaderelection.LeaderCallbacks{
		OnStartedLeading: func(context.Context) { close(elected) },
		OnStoppedLeading: func() { os.Exit(1) },
	}})
	return elected
}

func standby() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGTERM)
	<-elect() // want "has asked for SIGTERM, and then blocks here"
	<-signals
}

func serves() {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	go pods.RunWithContext(ctx)
	_ = http.ListenAndServe("127.0.0.1:0", nil) // want "has asked for SIGTERM, and then blocks here"
}

func selects() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGTERM)
	select {
	case <-elect():
	case <-signals:
		return
	}
	<-signals
}

func prepares() {
	signals, prepared := make(chan os.Signal, 1), make(chan struct{})
	signal.Notify(signals, syscall.SIGTERM)
	go func() { close(prepared) }()
	<-prepared
	<-signals
}

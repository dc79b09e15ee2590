// Package blocks holds the ways in which main outlives its manager.
package blocks

import (
	"context"
	"log"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
)

func Select(mgr ctrl.Manager) {
	go mgr.Start(ctrl.SetupSignalHandler()) // want `main blocks for ever`
	select {}
}

func Serve(mgr ctrl.Manager) {
	ctx := ctrl.SetupSignalHandler()
	go func() {
		if err := mgr.Start(ctx); err != nil { // want `main blocks for ever`
			log.Fatal(err)
		}
	}()
	log.Fatal(http.ListenAndServe("localhost:8080", nil))
}

func run(ctx context.Context, mgr ctrl.Manager) { log.Print(mgr.Start(ctx)) } // want `main blocks for ever`

func spawn(ctx context.Context, mgr ctrl.Manager) { go run(ctx, mgr) }

func hang() { <-make(chan struct{}) }

func Helpers(mgr ctrl.Manager) {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	spawn(ctx, mgr)
	hang()
}

func Sleep(mgr ctrl.Manager) {
	go mgr.Start(ctrl.SetupSignalHandler()) // want `main blocks for ever`
	for {
		time.Sleep(time.Hour)
	}
}

func Waits(mgr ctrl.Manager) {
	ctx := ctrl.SetupSignalHandler()
	go mgr.Start(ctx)
	<-ctx.Done()
}

func Joins(mgr ctrl.Manager) error {
	failed := make(chan error)
	go func() { failed <- mgr.Start(ctrl.SetupSignalHandler()) }()
	return <-failed
}

func Exits(mgr ctrl.Manager) {
	go func() { log.Fatal(mgr.Start(ctrl.SetupSignalHandler())) }()
	select {}
}

func DefersExit(mgr ctrl.Manager) {
	go func() {
		defer os.Exit(0)
		log.Print(mgr.Start(ctrl.SetupSignalHandler()))
	}()
	select {}
}

func Polls(mgr ctrl.Manager) {
	ctx := ctrl.SetupSignalHandler()
	go mgr.Start(ctx)
	for {
		if err := ctx.Err(); err != nil {
			return
		}
		time.Sleep(time.Second)
	}
}

func ShutsItsServerDown(mgr ctrl.Manager) {
	server := &http.Server{Addr: "localhost:8080"}
	go func() { log.Print(mgr.Start(ctrl.SetupSignalHandler()), server.Close()) }()
	log.Print(server.ListenAndServe())
}

func OwnServer(mgr ctrl.Manager) {
	go mgr.Start(ctrl.SetupSignalHandler()) // want `main blocks for ever`
	server := &http.Server{Addr: "localhost:8080"}
	log.Print(server.ListenAndServe())
}

func Ticks(mgr ctrl.Manager) {
	go mgr.Start(ctrl.SetupSignalHandler()) // want `main blocks for ever`
	for range time.Tick(time.Minute) {
		log.Print("alive")
	}
}

func OwnHandler(mgr ctrl.Manager) {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		cancel()
	}()
	go mgr.Start(ctx) // want `main blocks for ever`
	select {}
}

func RestartsOnHangup(mgr ctrl.Manager) {
	ctx, cancel := context.WithCancel(context.Background())
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)
	go func() {
		<-hangups
		cancel()
	}()
	go mgr.Start(ctx)
	select {}
}

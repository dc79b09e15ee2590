// Each mode is a program of its own.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"syscall"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	var err error
	switch os.Args[1] {
	case "assigned":
		err = assigned(ctx)
	case "bound":
		err = bound(ctx)
	case "released":
		err = released(ctx)
	case "declined":
		err = declined(ctx)
	case "alone":
		err = alone(ctx)
	case "cleans":
		err = cleansUp(ctx)
	case "defers":
		err = defersCleanup(ctx)
	case "background":
		err = inBackground(ctx)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func assigned(ctx context.Context) error {
	var options ctrl.Options
	options.LeaderElection = true // want `keeps its lease`
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), options)
	return mgr.Start(ctx)
}

func bound(ctx context.Context) error {
	options := &manager.Options{}
	flag.BoolVar(&options.LeaderElection, "leader-elect", false, "run one replica at a time") // want `keeps its lease`
	flag.Parse()
	mgr, _ := manager.New(ctrl.GetConfigOrDie(), *options)
	return fmt.Errorf("the manager ended: %w", mgr.Start(ctx))
}

func release(options *ctrl.Options) { options.LeaderElectionReleaseOnCancel = true }

func released(ctx context.Context) error {
	options := ctrl.Options{LeaderElection: true}
	release(&options)
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), options)
	return mgr.Start(ctx)
}

func declined(ctx context.Context) error {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElection: true, LeaderElectionReleaseOnCancel: false})
	return mgr.Start(ctx)
}

func alone(ctx context.Context) error {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElection: false})
	return mgr.Start(ctx)
}

func sweep(mgr ctrl.Manager) error { return mgr.GetClient().Delete(context.TODO(), &corev1.Pod{}) }

func cleansUp(ctx context.Context) error {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElection: true})
	return errors.Join(mgr.Start(ctx), sweep(mgr))
}

func defersCleanup(ctx context.Context) error {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElection: true})
	defer sweep(mgr)
	return mgr.Start(ctx)
}

func inBackground(ctx context.Context) error {
	mgr, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElection: true})
	go mgr.Start(ctx)
	<-ctx.Done()
	return nil
}

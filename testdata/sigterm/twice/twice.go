// Package twice holds the ways to run SetupSignalHandler again.
package twice

import (
	"context"
	"errors"
	"log"

	ctrl "sigs.k8s.io/controller-runtime"
)

func prepare(context.Context) error { return nil }

func Named(mgr ctrl.Manager) error {
	ctx := ctrl.SetupSignalHandler()
	if err := prepare(ctx); err != nil {
		return err
	}
	return mgr.Start(ctrl.SetupSignalHandler()) // want `runs a second time`
}

func Unnamed(mgr ctrl.Manager) error {
	// Indexes come first.
	if err := prepare(ctrl.SetupSignalHandler()); err != nil {
		return err
	}
	return mgr.Start(ctrl.SetupSignalHandler()) // want `runs a second time`
}

func Sometimes(mgr ctrl.Manager, indexed bool) error {
	if indexed {
		ctx := ctrl.SetupSignalHandler()
		log.Print(prepare(ctx))
	}
	return mgr.Start(ctrl.SetupSignalHandler()) // want `runs a second time`
}

func Discarded(mgr ctrl.Manager) error {
	ctrl.SetupSignalHandler()
	return mgr.Start(ctrl.SetupSignalHandler()) // want `runs a second time`
}

func InAGoroutine(first, second ctrl.Manager) error {
	ctx := ctrl.SetupSignalHandler()
	go func() {
		log.Print(second.Start(ctrl.SetupSignalHandler())) // want `runs a second time`
	}()
	return first.Start(ctx)
}

func InALoop(managers []ctrl.Manager) {
	for _, mgr := range managers {
		go mgr.Start(ctrl.SetupSignalHandler()) // want `runs a second time`
	}
}

func signalled() context.Context {
	return ctrl.SetupSignalHandler() // want `runs a second time`
}

func ThroughAHelper(mgr ctrl.Manager) error {
	return errors.Join(prepare(signalled()), mgr.Start(signalled()))
}

func run(mgr ctrl.Manager) error {
	return mgr.Start(ctrl.SetupSignalHandler()) // want `runs a second time`
}

func InACallee(mgr ctrl.Manager) error {
	return errors.Join(prepare(ctrl.SetupSignalHandler()), run(mgr))
}

type Reconciler struct{}

func (Reconciler) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, prepare(ctrl.SetupSignalHandler()) // want `runs a second time`
}

func Independent(hooks, controllers ctrl.Manager, enabled struct{ hooks, controllers bool }) {
	if enabled.hooks {
		go hooks.Start(ctrl.SetupSignalHandler())
	}
	if enabled.controllers {
		log.Print(controllers.Start(ctrl.SetupSignalHandler())) // want `runs a second time`
	}
}

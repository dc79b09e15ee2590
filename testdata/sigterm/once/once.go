// Package once runs SetupSignalHandler once, although it may not look so.
package once

import (
	"context"
	"errors"
	"log"
	"os"
	"sync"

	ctrl "sigs.k8s.io/controller-runtime"
)

var (
	guard  sync.Once
	shared context.Context
	done   bool
)

func guarded() context.Context {
	guard.Do(func() { shared = ctrl.SetupSignalHandler() })
	return shared
}

var memoized = sync.OnceValue(ctrl.SetupSignalHandler)

var wrapped = sync.OnceValue(func() context.Context { return ctrl.SetupSignalHandler() })

func flagged() context.Context {
	if !done {
		shared, done = ctrl.SetupSignalHandler(), true
	}
	return shared
}

func Guarded(managers []ctrl.Manager) error {
	for _, mgr := range managers {
		go mgr.Start(guarded())
	}
	return guarded().Err()
}

func Memoized() error { return errors.Join(memoized().Err(), memoized().Err()) }
func Wrapped() error  { return errors.Join(wrapped().Err(), wrapped().Err()) }
func Flagged() error  { return errors.Join(flagged().Err(), flagged().Err()) }

func run(ctx context.Context, mgr ctrl.Manager) error {
	if ctx == nil {
		ctx = ctrl.SetupSignalHandler()
	}
	return mgr.Start(ctx)
}

func Fallback(mgr ctrl.Manager) error { return run(ctrl.SetupSignalHandler(), mgr) }

func Exclusive(mgr ctrl.Manager, mode string) error {
	if mode == "webhook" {
		return mgr.Start(ctrl.SetupSignalHandler())
	}
	if mode == "check" {
		log.Print(mgr.Start(ctrl.SetupSignalHandler()))
		os.Exit(0)
	}
	return mgr.Start(ctrl.SetupSignalHandler())
}

func Opposite(mgr ctrl.Manager, sharded bool) {
	if sharded {
		log.Print(mgr.Start(ctrl.SetupSignalHandler()))
	}
	if !sharded {
		log.Print(mgr.Start(ctrl.SetupSignalHandler()))
	}
}

func Picked(managers map[string]ctrl.Manager, wanted string) {
	for name, mgr := range managers {
		if name == wanted {
			log.Print(mgr.Start(ctrl.SetupSignalHandler()))
		}
	}
}

func Retried(connect func() (ctrl.Manager, error)) error {
	for {
		mgr, err := connect()
		if err != nil {
			continue
		}
		return mgr.Start(ctrl.SetupSignalHandler())
	}
}

func Derived(mgr ctrl.Manager) {
	hooks := os.Getenv("MODE") == "hooks"
	if hooks {
		log.Print(mgr.Start(ctrl.SetupSignalHandler()))
	}
	switch os.Getenv("MODE") {
	case "controllers":
		log.Print(mgr.Start(ctrl.SetupSignalHandler()))
	}
}

func Noted(mgr ctrl.Manager, early bool) {
	started := false
	if early {
		started = true
		log.Print(mgr.Start(ctrl.SetupSignalHandler()))
	}
	if started {
		return
	}
	log.Print(mgr.Start(ctrl.SetupSignalHandler()))
}

// Package library must leave signals to the program that imports it.
package library

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
)

func Run(mgr ctrl.Manager) error {
	return mgr.Start(context.Background()) // want "from the caller" nofix:"only package main"
}

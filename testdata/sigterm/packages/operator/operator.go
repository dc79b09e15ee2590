// Package operator runs a manager.
package operator

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
)

func Run(ctx context.Context) error {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		return err
	}
	return mgr.Start(ctx)
}

func Version() string { return "v1" }

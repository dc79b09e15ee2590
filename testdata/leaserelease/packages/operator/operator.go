// Package operator cannot tell what its importer does next.
package operator

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
)

func Run(ctx context.Context) error {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{LeaderElection: true})
	if err != nil {
		return err
	}
	return mgr.Start(ctx)
}

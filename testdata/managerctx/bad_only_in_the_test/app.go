// Only a test passes an endless context, so only the test is reported.
package app

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
)

func serve(ctx context.Context, mgr ctrl.Manager) error { return mgr.Start(ctx) }

func Main(mgr ctrl.Manager) error { return serve(ctrl.SetupSignalHandler(), mgr) }

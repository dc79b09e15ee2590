// Package shutdown hides the call.
package shutdown

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
)

func Context() context.Context { return ctrl.SetupSignalHandler() }

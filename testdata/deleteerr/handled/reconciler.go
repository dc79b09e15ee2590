// Package handled deals with a failed delete in each way that is no finding.
package handled

import (
	"context"
	"time"

	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const finalizer = "example.com/cleanup"

type Registry interface{ Remember(name string) }

type Reconciler struct {
	client.Client
	Queue    workqueue.TypedRateLimitingInterface[string]
	Orphans  Registry
	Interval time.Duration
	failed   map[string]error
	errs     chan error
}

func logError(ctx context.Context, err error) { ctrl.LoggerFrom(ctx).Error(err, "not deleted") }

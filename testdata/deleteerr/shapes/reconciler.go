// Package shapes loses a delete's error in each way, in functions that can return it.
package shapes

import (
	"context"
	"sync"

	"k8s.io/client-go/tools/record"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const finalizer = "example.com/cleanup"

type Reconciler struct {
	client.Client
	Events record.EventRecorder
	mu     sync.Mutex
}

func logError(ctx context.Context, err error) { ctrl.LoggerFrom(ctx).Error(err, "not deleted") }

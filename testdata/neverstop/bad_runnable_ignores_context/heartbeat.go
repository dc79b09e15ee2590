// A manager Runnable loops on a ticker and never looks at its context.
package heartbeat

import (
	"context"
	"log/slog"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/manager"
)

type beat struct{ every time.Duration }

func (b *beat) Start(context.Context) error {
	ticker := time.NewTicker(b.every)
	defer ticker.Stop()
	for range ticker.C { // want "never|nothing that"
		slog.Info("still alive")
	}
	return nil
}

func Register(mgr manager.Manager) error {
	return mgr.Add(&beat{every: time.Minute})
}

// A periodic loop runs on wait.NeverStop although the function was given a context.
package gauge

import (
	"context"
	"log/slog"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"
)

type Gauge struct{ Store cache.Store }

func (g *Gauge) Publish(ctx context.Context) {
	slog.InfoContext(ctx, "publishing the object count")
	go wait.Until(g.sample, time.Minute, wait.NeverStop) // want "never|nothing that"
}

func (g *Gauge) sample() {
	slog.Info("objects in store", "count", len(g.Store.ListKeys()))
}

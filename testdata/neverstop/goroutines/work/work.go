// Loops that an importer runs in goroutines.
package work

import (
	"context"
	"log/slog"
	"time"
)

func Each(names []string) {
	for _, name := range names {
		slog.Info(name)
	}
}

func Until(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
		}
	}
}

func Always() {
	for range time.Tick(time.Second) {
		slog.Info("alive")
	}
}

package loops

import (
	"context"
	"log/slog"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

// Until runs its loop on NeverStop, although it has a context.
func Until(ctx context.Context) {
	go wait.Until(func() { slog.DebugContext(ctx, "alive") }, time.Second, wait.NeverStop)
}

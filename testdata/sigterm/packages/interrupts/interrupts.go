// Package interrupts sees no controller, so it is not reported itself.
package interrupts

import (
	"context"
	"os/signal"
	"syscall"
)

func Context() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), syscall.SIGINT)
}

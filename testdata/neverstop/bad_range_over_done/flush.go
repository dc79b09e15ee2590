// A range over ctx.Done() never runs its body: the channel is closed and nothing is ever sent.
package flush

import (
	"bufio"
	"context"
	"log/slog"
)

// OnShutdown is meant to write out what is buffered once ctx ends.
func OnShutdown(ctx context.Context, out *bufio.Writer) {
	for range ctx.Done() { // want "never|nothing that"
		if err := out.Flush(); err != nil {
			slog.Error("audit records were lost", "err", err)
		}
	}
}

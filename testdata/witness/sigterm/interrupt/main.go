// Only SIGINT is handled, and the kubelet sends SIGTERM.
package main

import (
	"context"
	"log"
	"os"
	"os/signal"

	"example.com/fixtures/witness/internal/busy"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	mgr := busy.Manager()
	if err := mgr.Start(ctx); err != nil {
		log.Print(err)
	}
}

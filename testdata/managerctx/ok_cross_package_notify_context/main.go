// main makes its own signal context from Background and passes it to Start through another package.
package main

import (
	"context"
	"log"
	"os"
	"os/signal"
	"syscall"

	"example.com/fixtures/managerctx/ok_cross_package_notify_context/app"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := app.Serve(ctx)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

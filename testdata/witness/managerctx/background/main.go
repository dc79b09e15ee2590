// The manager runs on Background, so SIGTERM kills the process in mid-reconcile.
package main

import (
	"context"
	"log"

	"example.com/fixtures/witness/internal/busy"
)

func main() {
	mgr := busy.Manager()
	if err := mgr.Start(context.Background()); err != nil {
		log.Fatal(err)
	}
}

// The program completes the evidence.
package main

import (
	"log"

	"example.com/fixtures/sigterm/packages/interrupts"
	"example.com/fixtures/sigterm/packages/operator"
)

func main() {
	ctx, stop := interrupts.Context() // want `not SIGTERM`
	defer stop()
	log.Print(operator.Run(ctx))
}

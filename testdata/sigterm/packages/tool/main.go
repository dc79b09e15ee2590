// A command-line tool that imports the operator, and runs none of it.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"

	"example.com/fixtures/sigterm/packages/operator"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	fmt.Println(operator.Version(), ctx.Err())
}

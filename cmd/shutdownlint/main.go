// Shutdownlint finds and fixes defects in how Kubernetes controllers shut down.
// Run it with -h for its usage.
package main

import (
	"os"

	"github.com/shutdownlint/shutdownlint/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:]))
}

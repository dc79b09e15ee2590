// Shutdownlint finds and fixes defects in how Kubernetes controllers shut down.
// Run it with -h for its usage.
package main

import (
	"os"

	"github.com/shutdownlint/shutdownlint/internal/cli"
	"github.com/shutdownlint/shutdownlint/internal/vettool"
)

func main() {
	if vettool.Wanted(os.Args[1:]) {
		vettool.Main()
	}
	os.Exit(cli.Main(os.Args[1:]))
}

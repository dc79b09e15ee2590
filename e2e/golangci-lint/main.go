// Command golangci-lint is golangci-lint with the shutdownlint plugin: what `golangci-lint custom`
// builds, without its clone of golangci-lint's repository.
package main

import (
	"log"
	"os"
	"runtime"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "github.com/shutdownlint/shutdownlint/golangci"
)

func main() {
	// With no Version, golangci-lint salts its cache with the executable, so a changed rule is run again.
	if err := commands.Execute(commands.BuildInfo{GoVersion: runtime.Version()}); err != nil {
		log.Print(err)
		os.Exit(exitcodes.Failure)
	}
}

// Command factonly is golangci-lint with the benchmark's baseline as its plugin.
package main

import (
	"log"
	"runtime"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/internal/bench/factonly"
)

type plugin struct{}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }

func (plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	return []*analysis.Analyzer{factonly.Analyzer}, nil
}

func main() {
	// Under our plugin's name, it runs on the same configuration.
	register.Plugin("shutdownlint", func(any) (register.LinterPlugin, error) { return plugin{}, nil })
	if err := commands.Execute(commands.BuildInfo{GoVersion: runtime.Version()}); err != nil {
		log.Fatal(err)
	}
}

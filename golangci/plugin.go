// Package golangci is shutdownlint's module plugin for golangci-lint. Importing it registers the
// linter "shutdownlint".
package golangci

import (
	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/internal/joined"
)

func init() {
	register.Plugin(joined.Name, func(settings any) (register.LinterPlugin, error) {
		rules, err := configure(settings)
		return plugin{rules}, err
	})
}

type plugin struct{ rules []*analysis.Analyzer }

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }

func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	return []*analysis.Analyzer{joined.Analyzer(p.rules)}, nil
}

// Package golangci is shutdownlint's module plugin for golangci-lint. Importing it registers the
// linter "shutdownlint".
package golangci

import (
	"fmt"
	"slices"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"
)

const linter = "shutdownlint"

func init() {
	register.Plugin(linter, func(settings any) (register.LinterPlugin, error) {
		rules, err := configure(settings)
		return plugin{rules}, err
	})
}

type plugin struct{ rules []*analysis.Analyzer }

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }

// BuildAnalyzers joins the rules in one analyzer. golangci-lint would put each analyzer's name ahead
// of its messages, but an unused directive counts under another rule than the one that finds it.
func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	joined := &analysis.Analyzer{Name: linter, Doc: "find shutdown defects in Kubernetes controllers", Run: p.run}
	for _, rule := range p.rules {
		for _, required := range rule.Requires {
			if !slices.Contains(joined.Requires, required) {
				joined.Requires = append(joined.Requires, required)
			}
		}
	}
	return []*analysis.Analyzer{joined}, nil
}

func (p plugin) run(pass *analysis.Pass) (any, error) {
	adapted := *pass
	adapted.Report = func(d analysis.Diagnostic) {
		d.Message = d.Category + ": " + d.Message
		d.Related = nil // each would become an issue of its own, which outlives //nolint and --fix
		pass.Report(d)
	}
	for _, rule := range p.rules {
		adapted.Analyzer = rule
		if _, err := rule.Run(&adapted); err != nil {
			return nil, fmt.Errorf("%s: %w", rule.Name, err)
		}
	}
	return nil, nil
}

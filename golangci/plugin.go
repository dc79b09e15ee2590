// Package golangci is shutdownlint's module plugin for golangci-lint. Importing it registers the
// linter "shutdownlint".
package golangci

import (
	"os"
	"strings"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/internal/joined"
	"github.com/shutdownlint/shutdownlint/internal/policy"
	"github.com/shutdownlint/shutdownlint/internal/toolchain"
)

func init() {
	register.Plugin(joined.Name, func(settings any) (register.LinterPlugin, error) {
		p, err := configure(settings)
		return plugin{p}, err
	})
}

// configure activates the policy of the working directory's module, under the linter's settings.
func configure(settings any) (*policy.Policy, error) {
	overrides, err := readSettings(settings)
	if err != nil {
		return nil, err
	}
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	p, err := policy.Load(dir, overrides)
	if err != nil {
		return nil, err
	}
	return p, p.Activate()
}

type plugin struct{ policy *policy.Policy }

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }

// BuildAnalyzers puts a stamp of the program and the policy into the analyzers' names. golangci-lint keys
// cached issues and facts by those, and by its own version, which a rebuild with another plugin keeps.
func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	stamp, err := toolchain.Stamp(p.policy.Digest())
	if err != nil {
		return nil, err
	}
	linter := joined.Analyzer(p.policy.Filtered(p.policy.Rules()))
	stampFacts(linter.Requires, stamp)
	// The linter's own analyzer must bear its name, or every message would start with the stamp.
	marker := &analysis.Analyzer{
		Name: stamped(joined.Name, stamp), Doc: "tell cached issues apart", Run: func(*analysis.Pass) (any, error) { return nil, nil },
	}
	return []*analysis.Analyzer{linter, marker}, nil
}

func stampFacts(analyzers []*analysis.Analyzer, stamp string) {
	for _, a := range analyzers {
		if len(a.FactTypes) > 0 {
			a.Name = stamped(a.Name, stamp)
		}
		stampFacts(a.Requires, stamp)
	}
}

func stamped(name, stamp string) string {
	plain, _, _ := strings.Cut(name, "_")
	return plain + "_" + stamp[:16]
}

package ruletest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint/analyzers"
	"github.com/shutdownlint/shutdownlint/internal/cache"
	"github.com/shutdownlint/shutdownlint/internal/driver"
	"github.com/shutdownlint/shutdownlint/internal/load"
)

// configure describes a run in which each fixture of the batch is judged by its own rule alone.
func configure(batch []*fixture) driver.Config {
	config := driver.Config{Config: load.Config{Dir: batch[0].module, Tests: true, Cache: cache.Default()}}
	for _, f := range batch {
		config.Patterns = append(config.Patterns, "./"+f.folder()+"/...")
	}
	for _, rule := range analyzers.All() {
		if slices.ContainsFunc(batch, func(f *fixture) bool { return f.rule == rule }) {
			config.Rules = append(config.Rules, confined(rule))
		}
	}
	return config
}

// confined returns the rule, restricted to the packages of its own fixtures.
func confined(rule *analysis.Analyzer) *analysis.Analyzer {
	restricted := *rule
	restricted.Name += "Confined" // or the cache would take its outcomes for those of the rule
	restricted.Run = func(pass *analysis.Pass) (any, error) {
		folders := strings.Split(strings.TrimPrefix(pass.Pkg.Path(), pass.Module.Path+"/"), "/")
		if folders[0] == "options" || folders[0] == "harm" {
			folders = folders[1:]
		}
		if name, _, _ := strings.Cut(folders[0], "_"); name != rule.Name {
			return nil, nil
		}
		return rule.Run(pass)
	}
	return &restricted
}

// setFlags sets the options that a fixture's flags file lists, and returns a function that restores them.
func setFlags(t *testing.T, f *fixture) (restore func()) {
	t.Helper()
	old := map[string]string{}
	for setting := range strings.FieldsSeq(f.flags) {
		name, value, _ := strings.Cut(strings.TrimPrefix(setting, "-"+f.rule.Name+"."), "=")
		option := f.rule.Flags.Lookup(name)
		if option == nil {
			t.Fatalf("%s/flags: %q is not of the form -%s.OPTION=VALUE", f.dir, setting, f.rule.Name)
		}
		old[name] = option.Value.String()
		check(t, option.Value.Set(value))
	}
	return func() {
		for name, value := range old {
			check(t, f.rule.Flags.Set(name, value))
		}
	}
}

// failures returns what kept the run from analysing the fixture. A failure that names no fixture
// of the batch counts for all of them.
func failures(result *driver.Result, f *fixture, batch []*fixture) (texts []string) {
	for _, failure := range result.Failures {
		text := failure.Summary
		for _, err := range failure.Errors {
			text += fmt.Sprintf("\n%s: %s", err.Pos, err.Message)
		}
		names := func(f *fixture) bool {
			return strings.Contains(text, f.folder()+"/") || strings.Contains(text, f.folder()+" ")
		}
		if names(f) || !slices.ContainsFunc(batch, names) {
			texts = append(texts, text)
		}
	}
	return texts
}

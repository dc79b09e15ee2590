package gopls

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"
	"golang.org/x/tools/go/analysis"

	"github.com/shutdownlint/shutdownlint"
	"github.com/shutdownlint/shutdownlint/analyzers"
	"github.com/shutdownlint/shutdownlint/internal/ruleset"
)

// settingsFile opens gopls' list of analyzers. It never changes, so that a gopls with other rules or
// options needs only its main package compiled again.
const settingsFile = `package settings

import "golang.org/x/tools/go/analysis"

func AddShutdownlintRule(rule *analysis.Analyzer, on bool) {
	AllAnalyzers = append(AllAnalyzers, &Analyzer{analyzer: rule, nonDefault: !on})
}
`

// mainFile takes our module's path, the rules that are on, and the options.
const mainFile = `package main

import (
	"flag"
	"slices"

	"golang.org/x/tools/gopls/internal/settings"
	"%s/analyzers"
)

func init() {
	on, options := %#v, %#v
	for _, rule := range analyzers.All() {
		settings.AddShutdownlintRule(rule, slices.Contains(on, rule.Name))
		rule.Flags.VisitAll(func(option *flag.Flag) {
			if value, ok := options[rule.Name+"."+option.Name]; ok {
				if err := option.Value.Set(value); err != nil {
					panic(err)
				}
			}
		})
	}
}
`

const ourFolder = "shutdownlint"

// graft fills work with the source of gopls and of the rules, and joins the two.
func graft(work, goplsSource string, on []*analysis.Analyzer) error {
	ourMod, err := shutdownlint.Source.ReadFile("go.mod")
	if err != nil {
		return err
	}
	ourModule := modfile.ModulePath(ourMod)
	settings := filepath.Join(work, "internal", "settings")
	return errors.Join(
		os.CopyFS(work, os.DirFS(goplsSource)),
		os.CopyFS(filepath.Join(work, ourFolder), shutdownlint.Source),
		os.MkdirAll(settings, 0o700),
		os.WriteFile(filepath.Join(settings, "shutdownlint.go"), []byte(settingsFile), 0o600),
		os.WriteFile(filepath.Join(work, "shutdownlint.go"),
			fmt.Appendf(nil, mainFile, ourModule, ruleset.Names(on), changedOptions()), 0o600),
		require(filepath.Join(work, "go.mod"), ourModule),
	)
}

func changedOptions() map[string]string {
	changed := map[string]string{}
	for _, rule := range analyzers.All() {
		rule.Flags.VisitAll(func(option *flag.Flag) {
			if value := option.Value.String(); value != option.DefValue {
				changed[rule.Name+"."+option.Name] = value
			}
		})
	}
	return changed
}

// require adds our module to gopls'. It holds x/tools at the version that gopls pins, because gopls
// uses its internal packages and our own requirement would raise it.
func require(file, ourModule string) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	mod, err := modfile.Parse(file, data, nil)
	if err != nil {
		return err
	}
	for _, required := range mod.Require {
		if tools := required.Mod; tools.Path == "golang.org/x/tools" {
			err = mod.AddReplace(tools.Path, "", tools.Path, tools.Version)
		}
	}
	if err := errors.Join(err, mod.AddRequire(ourModule, "v0.0.0"), mod.AddReplace(ourModule, "", "./"+ourFolder, "")); err != nil {
		return err
	}
	return os.WriteFile(file, modfile.Format(mod.Syntax), 0o600)
}

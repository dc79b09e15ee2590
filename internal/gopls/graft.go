package gopls

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"

	"github.com/shutdownlint/shutdownlint"
	"github.com/shutdownlint/shutdownlint/internal/ruleset"
)

var (
	//go:embed settings.go.txt
	settingsFile []byte
	// mainFile is a format that takes our module's path, the rules that are on, and the options.
	//go:embed main.go.txt
	mainFile string
)

const ourFolder = "shutdownlint"

// graft fills work with the source of gopls and of the rules, and joins the two.
func graft(work, goplsSource string, r request) error {
	ourMod, err := shutdownlint.Source.ReadFile("go.mod")
	if err != nil {
		return err
	}
	ourModule := modfile.ModulePath(ourMod)
	return errors.Join(
		os.CopyFS(work, os.DirFS(goplsSource)),
		os.CopyFS(filepath.Join(work, ourFolder), shutdownlint.Source),
		openSettings(filepath.Join(work, "internal", "settings")),
		os.WriteFile(filepath.Join(work, "shutdownlint.go"),
			fmt.Appendf(nil, mainFile, ourModule, ruleset.Names(r.on), r.options), 0o600),
		require(filepath.Join(work, "go.mod"), ourModule),
	)
}

// openSettings lets package main add to gopls' list of analyzers.
func openSettings(dir string) error {
	file := filepath.Join(dir, "analysis.go")
	src, err := os.ReadFile(file)
	before, after, found := bytes.Cut(src, []byte("*Analyzer) Enabled("))
	if err != nil || !found {
		return fmt.Errorf("%w: internal/settings/analysis.go has no method Analyzer.Enabled", errMisfit)
	}
	return errors.Join(
		os.WriteFile(file, fmt.Appendf(nil, "%s*Analyzer) enabledByUser(%s", before, after), 0o600),
		os.WriteFile(filepath.Join(dir, "shutdownlint.go"), settingsFile, 0o600),
	)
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

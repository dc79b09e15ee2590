// Package config reads .shutdownlint.yaml.
package config

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/shutdownlint/shutdownlint/internal/finding"
	"github.com/shutdownlint/shutdownlint/internal/ruleset"
	"github.com/shutdownlint/shutdownlint/internal/tree"
)

const (
	// Name is the file's.
	Name = ".shutdownlint.yaml"
	// Version is the newest version of the format.
	Version = 1

	otherName = ".shutdownlint.yml"
)

// A File is a configuration. The zero File changes nothing.
type File struct {
	Path     string // absolute
	Choice   ruleset.Choice
	Options  []Option
	Levels   map[string]finding.Level
	Exclude  []Exclusion
	Baseline string // absolute
	Models   []Model
}

// An Option is a rule's. Only the rule can tell whether the value is valid.
type Option struct {
	Name, Value string // as for the flag -RULE.option
	Line        int
}

// An Exclusion hides the findings in some files.
type Exclusion struct {
	Paths []string // patterns, relative to the configuration's folder
	Rules []string // none for every rule
}

// A Model says what a function of a dependency does.
type Model struct{ Func, Effect string }

// Find returns the configuration for the code in an absolute folder, or "" if it has none: the one
// beside its go.mod or in the nearest folder above, up to the repository's root.
func Find(dir string) (string, error) {
	if module := tree.Module(dir); module != "" {
		dir = module
	}
	for dir := range tree.Upward(dir) {
		switch {
		case tree.Has(dir, Name):
			return filepath.Join(dir, Name), nil
		case tree.Has(dir, otherName):
			return "", fmt.Errorf("%s is not read; rename it to %s", filepath.Join(dir, otherName), Name)
		case tree.Has(dir, ".git"):
			return "", nil
		}
	}
	return "", nil
}

// Read returns the configuration at an absolute path, and its text.
func Read(path string) (*File, []byte, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, fmt.Errorf("reading the configuration: %w", err)
	}
	file, err := Parse(path, text)
	return file, text, err
}

// Excludes reports whether a rule's findings in an absolute file are hidden. The rule ""
// asks whether those of every rule are.
func (f *File) Excludes(path, rule string) bool {
	if len(f.Exclude) == 0 {
		return false
	}
	name := tree.Relative(filepath.Dir(f.Path), path)
	return slices.ContainsFunc(f.Exclude, func(e Exclusion) bool {
		return (len(e.Rules) == 0 || slices.Contains(e.Rules, rule)) && slices.ContainsFunc(e.Paths, func(pattern string) bool {
			return doublestar.MatchUnvalidated(pattern, name) || doublestar.MatchUnvalidated(pattern+"/**", name)
		})
	})
}

// ExcludesFolder reports whether every finding in and below an absolute folder is hidden.
func (f *File) ExcludesFolder(dir string) bool {
	return dir != filepath.Dir(f.Path) && f.Excludes(dir, "")
}
